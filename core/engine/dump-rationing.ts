import { hasCode } from '../base/errors.ts';
import { entryOf } from '../base/maps.ts';
import { hasWords } from '../hierarchy/controls.ts';
import { parseUiTree, type UiTree } from '../hierarchy/ui-tree.ts';
import type { Phone } from './phone.ts';
import type { RunContext } from './run-context.ts';

/** Each useless dump in a row makes the rest after it this many times longer. */
const REST_GROWTH = 4;
const SURFACE_KNOWN_MS = 2000;

interface Context extends Pick<RunContext, 'clock' | 'signal'> {
  phone: { apps: Pick<Phone['apps'], 'drawsOnSurface'> };
}

interface Experience {
  /** Dumps in a row that failed, or had no words. */
  useless: number;
  restUntil: number;
  surfaceUntil: number;
}

/** Decides whether a UI dump is worth its seconds, which on a game it never is. */
export class DumpRationing {
  readonly #apps = new Map<string | null, Experience>();

  constructor(private readonly context: Context) {}

  /** Undefined where the pixels are to be read instead. */
  async treeOf(app: string | null, dump: () => Promise<UiTree>): Promise<UiTree | undefined> {
    const { phone, clock, signal } = this.context;
    const known = entryOf(this.#apps, app, () => ({ useless: 0, restUntil: 0, surfaceUntil: 0 }));
    if (clock.now() < Math.max(known.restUntil, known.surfaceUntil)) return undefined;
    if (app !== null && (await phone.apps.drawsOnSurface(app, signal))) {
      known.surfaceUntil = clock.now() + SURFACE_KNOWN_MS;
      return undefined;
    }

    const startedAt = clock.now();
    const tree = await dump().catch(unlessDumpFailed);
    if (tree && hasWords(tree)) {
      known.useless = 0;
    } else {
      // The first rest is short: a native app's splash screen has no words either.
      known.restUntil = clock.now() + (clock.now() - startedAt) * REST_GROWTH ** known.useless++;
    }
    return tree;
  }
}

/** For a single look, outside a run. */
export async function controlsInFront(
  { apps, ui }: Pick<Phone, 'apps' | 'ui'>,
  signal: AbortSignal,
): Promise<UiTree | undefined> {
  const app = await apps.foreground(signal);
  if (app !== null && (await apps.drawsOnSurface(app, signal))) return undefined;
  return ui.dump(signal).then(parseUiTree, unlessDumpFailed);
}

export function unlessDumpFailed(error: unknown): undefined {
  if (!hasCode(error, 'dump-failed')) throw error;
  return undefined;
}
