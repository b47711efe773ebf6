import type { Place } from '../../agent/explore/atlas.ts';
import type { Chronicle, Crashed } from '../../agent/explore/explorer.ts';
import { inWords, type Move } from '../../agent/explore/moves.ts';
import type { Stride } from '../../agent/explore/rover.ts';
import type { AppMemory } from '../../agent/learning/app-memory.ts';
import { lessonOf } from '../../agent/learning/lesson.ts';
import type { Observation } from '../../agent/screen/operator.ts';
import { messageOf } from '../../base/errors.ts';
import { unstoppable } from '../../base/waiting.ts';
import { concerns, findingOf } from '../../engine/incident-finding.ts';
import type { Journal } from '../../engine/journal.ts';
import { fingerprintOf } from '../../evidence/fingerprint.ts';
import { numbered } from '../../evidence/recorder/run-files.ts';
import type { RunRecorder } from '../../evidence/recorder/run-recorder.ts';
import type { Control } from '../../model/described-screen.ts';
import { centerOf } from '../../model/geometry.ts';
import type { Refusal } from '../../model/memory.ts';
import { OK } from '../../model/run-result.ts';
import type { MapEdge } from '../../model/screen-map.ts';
import type { Hit } from '../../model/sighting.ts';
import type { Frame } from '../../vision/frame.ts';
import { encodeThumbnail } from '../../vision/image-file.ts';
import type { Call } from '../command.ts';
import { Memories } from '../tools/learning/memories.ts';
import { saveReproduction } from './save-reproduction.ts';

const UNSEEN: Hit = { channel: 'always', center: null, text: '', score: 1 };
const NOT_MADE = { ok: false, stdout: '', stderr: 'The screen no longer allowed it.' };

/** Tells an exploration as the events of an ordinary run, and keeps what it learns in memory. */
export class Logbook implements Chronicle {
  /** The names that findings' tasks have got in the project, by the findings' numbers. */
  readonly savedTasks = new Map<number, string>();
  readonly #writing: Promise<unknown>[] = [];
  readonly #edges = new Set<string>();
  /** What each thumbnail shows. */
  readonly #portraits = new Map<Place, Frame>();
  /** The findings' numbers, by fingerprint. A crash that comes again is not filed again. */
  readonly #findings = new Map<string, number>();
  #steps = 0;
  #canRemember = true;

  constructor(
    private readonly orders: { app: string; savesTasks: boolean },
    private readonly journal: Journal,
    private readonly recorder: RunRecorder,
    private readonly call: Call,
  ) {}

  starting(): void {
    this.#step('Start', { hit: UNSEEN, does: `Restart ${this.orders.app}`, restarts: true });
  }

  started(): void {
    this.journal.emit({ event: 'action', node: 'Start', type: 'launch_app', result: OK });
  }

  discovered(place: Place, { screen, frame }: Observation): void {
    const { number, name } = place;
    const thumbnail = `screens/${numbered(number)}.jpg`;
    this.#portraits.set(place, frame);
    this.#writing.push(this.recorder.files.write(thumbnail, encodeThumbnail(frame)));
    const screens = [{ number, name, dialog: screen.dialog, size: screen.size, thumbnail }];
    this.journal.emit({ event: 'mapped', screens });
  }

  refused(place: Place, control: Control, refusal: Refusal, { screen, frame }: Observation): void {
    const bbox = this.#portraits.get(place) === frame ? control.bbox : undefined;
    const label = control.label || control.role;
    this.journal.emit({
      event: 'mapped',
      refused: [{ screen: place.number, label, bbox, ...refusal }],
    });
    this.#remember((memory) => memory.refuse(screen, control, refusal));
  }

  moving(place: Place, move: Move, control: Control | undefined, { frame }: Observation): void {
    const what = 'label' in move ? move.label : inWords(move);
    const hit = control ? hitOn(control) : UNSEEN;
    this.#step(`${place.name} › ${what}`, { hit, does: inWords(move, control) }, frame);
  }

  moved(move: Move, stride: Stride | undefined): void {
    const control = stride?.performed.control;
    this.journal.emit({
      event: 'action',
      node: this.journal.node ?? '',
      type: move.action,
      result: stride ? OK : NOT_MADE,
      point: control && centerOf(control.bbox),
    });
    const lesson = stride && lessonOf(stride.performed);
    if (lesson) this.#remember((memory) => memory.observeSafe(lesson));
  }

  connected(from: Place, move: Move | undefined, to: Place | undefined): void {
    this.#connect({ ...edgeFrom(from, move), to: to?.number });
  }

  async crashed({ heard: { incident, crash }, way, at, seen }: Crashed): Promise<void> {
    const { app, savesTasks } = this.orders;
    const isOurs = concerns(incident, [app]);
    const draft = findingOf(incident, isOurs);
    const fingerprint = fingerprintOf({ ...draft, node: this.journal.node }, '');
    const known = this.#findings.get(fingerprint);
    const seq = known ?? this.#findings.size + 1;
    if (!known) {
      this.#findings.set(fingerprint, seq);
      const shortest_way = [`Restart ${app}`, ...way.map(({ words }) => words)];
      const extra = { ...draft.extra, ...(isOurs && { shortest_way }) };
      this.journal.finding({ ...draft, extra }, seen.frame);
    }
    if (!isOurs) return;
    this.#connect({ ...edgeFrom(at, way.at(-1)?.move), finding: seq });
    if (known) return;

    const mishap = { app, type: crash.type, way, frame: seen.frame };
    const saveAs = savesTasks ? `${crash.type}_${fingerprint}` : undefined;
    const destination = { runFolder: this.recorder.files.folder, seq, saveAs };
    await this.recorder.attempt(async () => {
      // A stop that comes now must not cost a finding its task.
      const call = { ...this.call, signal: unstoppable() };
      const { file, name } = await saveReproduction(mishap, destination, call);
      this.journal.emit({ event: 'evidence', seq, evidence: { task: file } });
      if (name) this.savedTasks.set(seq, name);
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#writing);
  }

  #step(node: string, step: { hit: Hit; does: string; restarts?: true }, frame?: Frame): void {
    const label = String(++this.#steps);
    this.journal.node = node;
    this.journal.emit({ event: 'node_recognized', node, label, arrival: 'direct', ...step }, frame);
  }

  #connect(edge: MapEdge): void {
    const id = JSON.stringify(edge);
    if (this.#edges.has(id)) return;
    this.#edges.add(id);
    this.journal.emit({ event: 'mapped', edges: [edge] });
  }

  /** Exploring does not depend on the memory, so trouble with that is told once and borne. */
  #remember(edit: (memory: AppMemory) => void): void {
    if (!this.#canRemember) return;
    const change = this.call.workspace.service(Memories).change(this.orders.app, edit);
    const tell = (error: unknown): void => {
      const message = `What this exploration sees is not remembered. ${messageOf(error)}`;
      if (this.#canRemember) this.journal.notice('memory-lost', message);
      this.#canRemember = false;
    };
    this.#writing.push(change.catch(tell));
  }
}

function hitOn({ label, label_source, bbox }: Control): Hit {
  const isSeen = ['ocr', 'template', 'yolo'].includes(label_source);
  const channel = isSeen ? label_source : 'control';
  return { channel, center: centerOf(bbox), text: label, score: 1, bbox };
}

/** Without a place, it is from the app's start. */
function edgeFrom(place: Place | undefined, move: Move | undefined): MapEdge {
  const label = move && 'label' in move ? move.label : undefined;
  return { from: place?.number ?? 0, action: move?.action ?? 'wait', label };
}
