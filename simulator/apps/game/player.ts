import assert from 'node:assert';
import { type Canvas, createCanvas } from '@napi-rs/canvas';
import { KEY } from '../../phone/keycodes.ts';
import type { AppHost, Bug, Language, Size, Touch } from '../app.ts';
import { gameOfBuild } from './game.ts';
import { GameProcess, type Sighting } from './process.ts';
import type { Point } from './stage/layer.ts';
import { DESIGN } from './stage/layout.ts';

const FRAME_MS = 1000 / 30;

export interface PlayerOptions {
  size?: Size;
  language?: Language;
  bugs?: Bug[];
  seed?: number;
}

/** Plays the game without a phone, on virtual time: for its tests and its picture. */
export class Player {
  readonly logs: string[] = [];
  /** Each way in which the game has told the phone to end or stop it. */
  readonly endings: string[] = [];
  /** Each load that the game has put on the phone. */
  readonly strains: string[] = [];
  size: Size;
  process: GameProcess;

  readonly #host: AppHost;
  #now = 0;

  constructor({ size = DESIGN, language = 'en', bugs = [], seed = 1 }: PlayerOptions = {}) {
    const untaken = new Set(bugs);
    let state = seed;
    this.size = size;
    this.#host = {
      language,
      size: () => this.size,
      random() {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return state / 2 ** 32;
      },
      hasBug: (bug) => bugs.includes(bug),
      takeBug: (bug) => untaken.delete(bug),
      log: (level, tag, message) => this.logs.push(`${level}/${tag}: ${message}`),
      crash: (trace) => this.endings.push(trace.join('\n')),
      crashNatively: () => this.endings.push('native crash'),
      vanish: () => this.endings.push('vanish'),
      stutter: (ms) => this.strains.push(`stutter ${ms}`),
      leak: (rate) => this.strains.push(`leak ${rate}`),
      freeze: () => this.endings.push('freeze'),
      finish: () => this.endings.push('finish'),
    };
    this.process = this.#start();
  }

  restart(): void {
    this.process = this.#start();
  }

  /** Lets time pass. Returns whether the game then has a new picture to show. */
  wait(ms: number): boolean {
    const end = this.#now + ms;
    let changed: boolean;
    do {
      this.#now = Math.min(end, this.#now + FRAME_MS);
      changed = this.process.update(this.#now);
    } while (this.#now < end);
    return changed;
  }

  screenshot(): Canvas {
    const picture = createCanvas(this.size.width, this.size.height);
    this.process.draw(picture.getContext('2d'));
    return picture;
  }

  /** The words on the screen, or on the dialog that is over it. */
  labels(): string[] {
    return this.process.sightings().flatMap(({ text }) => text ?? []);
  }

  /** Finds a label by its words, or a button by its id. */
  find(name: string): Sighting {
    const sightings = this.process.sightings();
    const found = sightings.find(({ text, button }) => text === name || button === name);
    if (!found) throw new Error(`No "${name}" among: ${this.labels().join(', ')}`);
    return found;
  }

  centreOf(name: string): Point {
    const { x, y, width, height } = this.find(name).box;
    return { x: x + width / 2, y: y + height / 2 };
  }

  touch(phase: Touch['phase'], point: Point, id = 0): void {
    this.process.touch({ phase, id, ...point }, this.#now);
  }

  tap(target: string | Point): void {
    const point = typeof target === 'string' ? this.centreOf(target) : target;
    this.touch('down', point);
    this.touch('up', point);
  }

  /** Moves one finger along each stroke, all at once. */
  drag(strokes: [from: Point, to: Point][], ms = 300): void {
    const steps = 10;
    strokes.forEach(([from], finger) => this.touch('down', from, finger));
    for (let step = 1; step <= steps; step++) {
      this.wait(ms / steps);
      strokes.forEach(([from, to], finger) => {
        const x = from.x + ((to.x - from.x) * step) / steps;
        const y = from.y + ((to.y - from.y) * step) / steps;
        this.touch('move', { x, y }, finger);
      });
    }
    strokes.forEach(([, to], finger) => this.touch('up', to, finger));
  }

  key(keycode: number): void {
    this.process.key(keycode, this.#now);
  }

  back(): void {
    this.key(KEY.BACK);
  }

  /** From the splash to the lobby, with the daily gift still open. */
  signIn(name = 'Juniper'): this {
    this.wait(1500);
    this.tap('terms');
    this.tap('accept');
    this.tap('name');
    this.process.type(name);
    this.tap('confirm');
    this.wait(300);
    return this;
  }

  /** From the splash to the bare lobby. */
  reachLobby(): this {
    this.signIn().tap('collect');
    return this;
  }

  #start(): GameProcess {
    const process = gameOfBuild(1).start(this.#host, this.#now);
    assert(process instanceof GameProcess);
    return process;
  }
}
