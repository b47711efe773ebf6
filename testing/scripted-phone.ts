import { PlayproofError } from '../core/base/errors.ts';
import { Listeners } from '../core/base/listeners.ts';
import { sleep, untilAborted } from '../core/base/waiting.ts';
import type { Incident } from '../core/device/logcat/incidents.ts';
import type { LogEntry } from '../core/device/logcat/log-line.ts';
import type { MediaSession } from '../core/device/media-sessions.ts';
import type { Phone } from '../core/engine/phone.ts';
import { type Box, boxOf, encloses, type Point, scaleBox } from '../core/model/geometry.ts';
import { missed, sightedNowhere } from '../core/model/sighting.ts';
import { sightText } from '../core/model/text-sighting.ts';
import type { Frame } from '../core/vision/frame.ts';
import type { Picture } from '../core/vision/picture.ts';
import type { Recognizer } from '../core/vision/recognizer.ts';
import { ScriptedStream } from './scripted-stream.ts';
import type { VirtualClock } from './virtual-clock.ts';

/** What a screen says: each text with its box. A screen without any is blank. */
export type Scene = Record<string, Box>;

export interface SentInput {
  /** Such as "tap 150,120", "key 4" or "launch com.game". */
  what: string;
  at: number;
}

const SIZE = { width: 1000, height: 1000 };
const PICTURE_SIDE = 50;

/** Texts in a column, a row each: the first is tapped at (150, 120), the next at (150, 220). */
export function rows(...texts: string[]): Scene {
  return Object.fromEntries(
    texts.map((text, row) => [text, [100, 100 + row * 100, 200, 140 + row * 100]]),
  );
}

/** A phone for the engine's logic alone. It streams only when its scene changes, as real ones do. */
export class ScriptedPhone implements Phone {
  readonly sent: SentInput[] = [];
  readonly loss = new AbortController();
  readonly link = { ended: this.loss.signal, downtimeMs: 0 };
  readonly stream = new ScriptedStream(this);
  /** Called as each input ends. It can throw to fail it. */
  onInput: (what: string) => void = () => {};
  /** How long each recognition takes, by the text that it looks for. */
  costMs: Record<string, number> = {};
  isLocked = false;
  isSecure = false;
  autoRotates = true;
  inFront: string | null = 'com.game';
  /** The app's process, or null while it has none. */
  pid: number | null = 42;
  /** What the log says of a process that has gone. */
  obituary: 'reported' | string[] = [];
  hasSurface = false;
  media: MediaSession[] = [];
  dumpXml: () => Promise<string> = async () => '<hierarchy/>';

  readonly #scenes = new WeakMap<Picture, Scene>();
  #frame: Frame;

  constructor(
    readonly clock: VirtualClock,
    scene: Scene,
  ) {
    this.#frame = this.#paint(scene, -Infinity);
  }

  /** Shows a scene after `delayMs`. */
  show(scene: Scene, delayMs = 0, size = SIZE): void {
    const arrive = (): void => {
      this.#frame = { ...this.#paint(scene, this.clock.now()), size };
      this.frames.arrivals.emit();
    };
    this.clock.at(this.clock.now() + delayMs, () => this.stream.carry(arrive));
  }

  crash(delayMs: number, details: Partial<Incident> = {}): void {
    const incident: Incident = {
      type: 'crash',
      pid: 42,
      process: 'com.game',
      processMayBeCut: false,
      headline: 'FATAL EXCEPTION: main',
      cause: null,
      frames: [],
      excerpt: ['FATAL EXCEPTION: main'],
      ...details,
    };
    this.clock.at(this.clock.now() + delayMs, () => this.log.incidents.emit(incident));
  }

  readonly frames = {
    arrivals: new Listeners(),
    current: async (): Promise<Frame> => this.#frame,
    hasNewer: (time: number): boolean => this.#frame.capturedAt > time,
  };

  readonly recognizer: Recognizer = {
    read: async ({ frame }) =>
      Object.entries(this.#scenes.get(frame.picture) ?? {}).map(([text, bbox]) => ({ text, bbox })),
    recognize: async (leaf, { frame, scale, signal }) => {
      const labels = Object.entries(this.#scenes.get(frame.picture) ?? {});
      if (leaf.type === 'blank_screen') {
        return labels.length === 0 ? sightedNowhere('blank_screen', 0) : missed('not blank');
      }
      if (leaf.type !== 'ocr') throw new Error('A scripted phone shows only text.');
      await sleep(this.clock, this.costMs[leaf.expected] ?? 0, signal);
      const area = leaf.roi ? scaleBox(leaf.roi, scale) : boxOf(SIZE);
      const inside = labels.filter(([, bbox]) => encloses(area, bbox));
      return sightText(
        'ocr',
        leaf,
        inside.map(([text, bbox]) => ({ text, bbox })),
      );
    },
  };

  readonly input: Phone['input'] = {
    press: (point: Point, ms, signal) => this.#send(`tap ${point.join()}`, ms, signal),
    swipe: (from, to, ms, signal) => this.#send(`swipe ${from.join()} ${to.join()}`, ms, signal),
    gesture: (frames, signal) =>
      this.#send(`gesture ${JSON.stringify(frames[0]?.pointers)}`, 0, signal),
    key: (keycode, signal) => this.#send(`key ${keycode}`, 0, signal),
    type: (text, signal) => this.#send(`type ${text}`, 0, signal),
    keepAwake: async () => {},
    allowsKey: () => true,
  };

  readonly screen: Phone['screen'] = {
    wake: async () => {
      this.#refuseIfLocked();
      return false;
    },
    assertUsable: async () => this.#refuseIfLocked(),
    mayTurnByItself: async () => this.autoRotates,
    isSecure: async () => this.isSecure,
    capture: async () => ({
      ...SIZE,
      rgba: Buffer.alloc(SIZE.width * SIZE.height * 4, Buffer.from([...this.color, 255])),
    }),
  };

  readonly serial = 'scripted';
  /** Of every pixel in a capture. */
  color = [0, 0, 0];
  inputMethod = 'a.pinyin/.Ime';
  showsKeyboard = false;

  readonly keyboard: Phone['keyboard'] = {
    isShown: async () => this.showsKeyboard,
    current: async () => this.inputMethod,
    use: async (id) => void (this.inputMethod = id),
  };

  readonly apps: Phone['apps'] = {
    foreground: async () => this.inFront,
    drawsOnSurface: async () => this.hasSurface,
    mediaSessions: async () => this.media,
    pidsOf: async () => (this.pid === null ? [] : [this.pid]),
    stop: (app, signal) => this.#send(`stop ${app}`, 0, signal),
    launch: async (app, signal) => {
      await this.#send(`launch ${app}`, 0, signal);
      const unknown = { launchState: null, activity: null, totalTimeMs: null, error: null };
      return { ...unknown, started: true, alreadyRunning: false };
    },
  };

  readonly ui = { dump: (): Promise<string> => this.dumpXml() };
  readonly facts: Phone['facts'] = {
    device: async () => ({ model: 'Scripted', android: '13', screen: [SIZE.width, SIZE.height] }),
    app: async (app) => ({ package: app, version_name: '1.0', version_code: 1 }),
  };
  /** Silent, until a test gives it something to say. */
  readonly vitals: Phone['vitals'] = { read: (_app, signal) => untilAborted(signal) };
  readonly displaySize = async (): Promise<typeof SIZE> => SIZE;

  readonly log = {
    incidents: new Listeners<Incident>(),
    entries: new Listeners<LogEntry>(),
    start: async (): Promise<void> => {},
    awaitLateAnr: async (): Promise<void> => {},
    accountOf: async (): Promise<'reported' | string[]> => this.obituary,
    finish: async (): Promise<void> => {},
  };

  async #send(what: string, takesMs: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.sent.push({ what, at: this.clock.now() });
    await sleep(this.clock, takesMs, signal);
    this.onInput(what);
  }

  #refuseIfLocked(): void {
    if (this.isLocked) throw new PlayproofError('device-locked', 'phone is locked');
  }

  /** Each text is a block in a grey of its own, so that changes show in the pixels too. */
  #paint(scene: Scene, capturedAt: number): Frame {
    const data = new Uint8Array(PICTURE_SIDE * PICTURE_SIDE * 4);
    const shrink = PICTURE_SIDE / SIZE.width;
    for (const [text, box] of Object.entries(scene)) {
      const grey = 60 + ((text.charCodeAt(0) * 37 + text.length * 53) % 190);
      const [x1, y1, x2, y2] = scaleBox(box, { x: shrink, y: shrink });
      for (let y = y1; y < y2; y++) {
        data.fill(grey, (y * PICTURE_SIDE + x1) * 4, (y * PICTURE_SIDE + x2) * 4);
      }
    }
    const picture: Picture = { format: 'rgba', width: PICTURE_SIDE, height: PICTURE_SIDE, data };
    this.#scenes.set(picture, scene);
    return { size: SIZE, picture, capturedAt };
  }
}
