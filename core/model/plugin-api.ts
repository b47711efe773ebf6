// The types that plug-ins are written against, published as "playproof/plugin". They import
// nothing, and are public: add to them, change none.

/** A plug-in's default export. */
export type Plugin = (playproof: PluginApi) => void | Promise<void>;

export interface PluginApi {
  /** Makes `{"type": "custom", "name": name}` an action. Names that begin "playproof." are reserved. */
  registerAction(name: string, handler: ActionHandler, options?: ActionOptions): void;
  registerProbe(probe: SceneProbe): void;
}

export interface ActionOptions {
  /** The step fails if the handler takes longer. Five minutes by default. */
  timeout_ms?: number;
}

/** It fails by throwing, or by returning `ok: false`. */
export type ActionHandler = (
  context: ActionContext,
  params: Record<string, unknown>,
) => ActionOutcome | Promise<ActionOutcome>;

export type ActionOutcome = { ok: boolean; stdout?: string; stderr?: string } | undefined | void;

export interface ActionContext {
  deviceId: string;
  /** What the step recognised. */
  hit: PluginHit;
  /** Texts that `remember` has read in this run, by name. A handler may add its own. */
  variables: Map<string, string>;
  /** Aborts when the run is stopped, and when the action ends or runs out of time. */
  signal: AbortSignal;
  /** The screen now, without loss: rows of red, green, blue and alpha bytes, in device pixels. */
  capture: () => Promise<{ width: number; height: number; channels: 4; data: Uint8Array }>;
  /** Looks once for a recognition, written as in a task. */
  recognize: (recognition: object) => Promise<PluginHit | null>;
  /** Does an action, written as in a task, and throws if it fails. "recognized" means `hit`. */
  execute: (action: object, hit?: PluginHit) => Promise<void>;
  /** From device pixels, as in a hit, to the task's, as in an action. They differ under `screen`. */
  toTask: (point: [x: number, y: number]) => Promise<[x: number, y: number]>;
  /** Adds a line to the action's `stdout` in the report. */
  log: (line: string) => void;
}

/** In device pixels. */
export interface PluginHit {
  channel: string;
  center: [x: number, y: number] | null;
  text: string;
  score: number;
  bbox?: Corners;
}

export type Corners = [x1: number, y1: number, x2: number, y2: number];

export interface SceneProbe {
  label: string;
  description?: string;
  /** Lower goes first. 100 by default. */
  order?: number;
  /** Answers with nothing where the screen is not its scene. */
  probe(frame: ProbeFrame): ProbeAnswer | Promise<ProbeAnswer>;
}

/** Each `roi` is in fractions of the screen, and the whole screen by default. */
export interface ProbeFrame {
  /** In device pixels. */
  width: number;
  height: number;
  /** The `scene` section of the project's config. */
  settings: Record<string, unknown>;
  /** Rows of red, green and blue bytes. */
  pixels(
    roi?: Corners,
  ): Promise<{ width: number; height: number; channels: 3; data: Uint8ClampedArray }>;
  meanColor(roi?: Corners): Promise<[red: number, green: number, blue: number]>;
  /** Lines in reading order, with boxes in device pixels. */
  ocr(roi?: Corners): Promise<{ text: string; confidence: number; bbox: Corners }[]>;
}

/** `label` is the probe's own by default, and `confidence` is 1. */
export type ProbeAnswer =
  { label?: string; confidence?: number; evidence?: Record<string, unknown> } | null | undefined;
