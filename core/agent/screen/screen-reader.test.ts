import { expect, it } from 'vitest';
import { button, dumpOf, view } from '../../../testing/ui-dumps.ts';
import { systemClock } from '../../base/clock.ts';
import { unstoppable } from '../../base/waiting.ts';
import { stillFrame } from '../../vision/frame.ts';
import { ScreenReader } from './screen-reader.ts';

const SIZE = { width: 360, height: 640 };
const WEB_VIEW = [0, 100, 360, 640];

async function read(...views) {
  const frame = stillFrame({ format: 'rgba', ...SIZE, data: new Uint8Array(360 * 640 * 4) });
  const phone = {
    apps: { foreground: async () => 'com.example', drawsOnSurface: async () => false },
    ui: { dump: async () => dumpOf(views, SIZE) },
    frames: { current: async () => frame },
  };
  const lines = [
    { text: 'Start', bbox: [140, 200, 220, 230] },
    { text: 'Help', bbox: [30, 480, 90, 510] },
  ];
  const spotter = { spot: async () => ({ lines, templates: [], objects: [], notes: [] }) };
  const { screen } = await new ScreenReader(phone, spotter, systemClock).read(unstoppable());
  return screen.controls.map(({ label, label_source }) => `${label} (${label_source})`);
}

it('reads a large web view from its pixels, apart from the controls that lie over it', async () => {
  const labels = await read(view('WebView', WEB_VIEW), button('Help', [10, 470, 200, 520]));
  expect(labels).toEqual(['Start (ocr)', 'Help (text)']);
});

it("reads a web view that has its page's title for a text", async () => {
  const labels = await read(view('WebView', WEB_VIEW, { text: 'Tiny Farm' }));
  expect(labels).toEqual(['Start (ocr)', 'Tiny Farm (text)', 'Help (ocr)']);
});
