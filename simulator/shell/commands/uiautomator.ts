import type { View } from '../../apps/app.ts';
import type { Phone } from '../../phone/phone.ts';
import type { Window } from '../../phone/windows.ts';
import { spend, withVerbs, type Command, type Context } from '../command.ts';

const DEFAULT_PATH = '/sdcard/window_dump.xml';
const QUIET_MS = 1000;
const LOOKS_WHILE_QUIET = 4;

/** Every failure exits 0, as on a phone. */
const dump: Command = async (args, context) => {
  const { phone, out, err, tty } = context;
  const path = args.find((arg) => !arg.startsWith('-')) ?? DEFAULT_PATH;
  const idle = await waitForIdle(context);
  if (!idle || phone.faults.has('dump-fails')) return err('ERROR: could not get idle state.\n');
  const window = phone.windows.focused;
  if (!window) return err('ERROR: null root node returned by UiTestAutomationBridge.\n');

  const xml = hierarchy(window, phone);
  if (path === '/dev/tty') tty?.(xml);
  else phone.storage.write(path, Buffer.from(xml));
  // The misspelling is Android's.
  out(`UI hierchary dumped to: ${path}\n`);
};

export const uiautomator = withVerbs({ dump });

/** Spends the dump's time, and tells whether the picture was still for the last second of it. */
async function waitForIdle({ phone: { profile, compositor }, signal }: Context): Promise<boolean> {
  const quietMs = profile.dumpNeedsStillness ? QUIET_MS : 0;
  await spend(profile.dumpMs - quietMs, signal);
  if (quietMs === 0) return true;
  const pictures = new Set([compositor.capture()]);
  for (let look = 0; look < LOOKS_WHILE_QUIET; look++) {
    await spend(quietMs / LOOKS_WHILE_QUIET, signal);
    pictures.add(compositor.capture());
  }
  return pictures.size === 1;
}

function hierarchy({ kind, surface, packageName }: Window, { display }: Phone): string {
  const children = surface.views();
  const { width, height } = display.size;
  const dialogBounds = kind === 'dialog' ? children[0]?.bounds : undefined;
  const frame: View = {
    className: 'android.widget.FrameLayout',
    bounds: dialogBounds ?? [0, 0, width, height],
  };
  const root = { ...frame, children: [{ ...frame, resourceId: 'android:id/content', children }] };
  return (
    "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>" +
    `<hierarchy rotation="${display.rotation}">${node(root, 0, packageName)}</hierarchy>`
  );
}

function node(view: View, index: number, packageName: string): string {
  const [left, top, right, bottom] = view.bounds.map(Math.round);
  const attributes = Object.entries({
    index,
    text: view.text ?? '',
    'resource-id': view.resourceId ?? '',
    class: view.className,
    package: packageName,
    'content-desc': view.description ?? '',
    checkable: view.checked !== undefined,
    checked: view.checked ?? false,
    clickable: view.clickable ?? false,
    enabled: view.enabled ?? true,
    focusable: Boolean(view.clickable || view.focused || view.scrollable),
    focused: view.focused ?? false,
    scrollable: view.scrollable ?? false,
    'long-clickable': view.longClickable ?? false,
    password: view.password ?? false,
    selected: view.selected ?? false,
    bounds: `[${left},${top}][${right},${bottom}]`,
    hint: view.hint ?? '',
  })
    .map(([name, value]) => `${name}="${escape(String(value))}"`)
    .join(' ');
  const children = (view.children ?? []).map((child, at) => node(child, at, packageName)).join('');
  return children === '' ? `<node ${attributes} />` : `<node ${attributes}>${children}</node>`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escape(text: string): string {
  return text.replace(
    /[&<>"\t\n\r\u{10000}-\u{10ffff}]/gu,
    (character) => ENTITIES[character] ?? `&#${character.codePointAt(0)};`,
  );
}
