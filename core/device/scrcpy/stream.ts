import { systemClock } from '../../base/clock.ts';
import { messageOf } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { abortable, Pulse } from '../../base/waiting.ts';
import { orientLike, type Size } from '../../model/geometry.ts';
import type { Notice } from '../../model/run-event.ts';
import { VideoBacklog } from '../lag.ts';
import type { Screen } from '../screen/screen.ts';
import { findServerJar, type JarSettings } from './server-jar.ts';
import { ScrcpySession, type SessionHost, type VideoSettings } from './session.ts';
import type { VideoPacket } from './video-packets.ts';

export interface StreamSettings extends VideoSettings {
  jar: JarSettings;
}

const FAILURES_TO_LATCH = 2;
/** A session that lasted this long was no part of a run of failures. */
const HEALTHY_AFTER_MS = 30_000;
/** Some phones take 20 s over their first frame. Screencap serves meanwhile. */
const PATIENCE_MS = 4000;

/** Keeps a scrcpy session running on a device, and gives up for good after repeated failures. */
export class Stream {
  readonly packets = new Listeners<VideoPacket>();
  /** Fires when a session ends. Silence after that is no still screen. */
  readonly breaks = new Listeners();
  /** Why the stream was given up, for those who come later than the notice. */
  fallbackNotice: Notice | undefined;
  readonly #changed = new Pulse(systemClock);
  #session: ScrcpySession | null = null;
  #latched = false;
  #patientUntil = Infinity;
  #naturalSize: Promise<Size> | undefined;
  #backlog = new VideoBacklog();
  #lastPictureAt = -Infinity;
  /** How long this session took over its first picture. A reset can take as long. */
  #startUpMs = 0;
  #probe: Promise<void> | undefined;
  /** Since when a failed stream has left us without a picture. */
  #gap: { since: number; isTold?: true } | undefined;
  #earlierGapsMs = 0;

  /** Without `settings` there is no stream, by the user's choice. */
  constructor(
    private readonly host: SessionHost,
    private readonly screen: Screen,
    settings: StreamSettings | null,
  ) {
    if (!settings) this.#latched = true;
    else this.#supervise(settings).catch((error: unknown) => this.#latch(messageOf(error)));
  }

  /** Whether pictures are flowing, or would be if the screen changed. */
  get isLive(): boolean {
    return this.#session?.isOpen ?? false;
  }

  /** Null without a stream. */
  get pictureSize(): Size | null {
    return this.#session?.videoSize ?? null;
  }

  /** All the time for which the screen could not be seen. It must not count against the game. */
  get unseenMs(): number {
    const gapMs = this.#gap ? systemClock.now() - this.#gap.since : 0;
    return this.host.link.downtimeMs + this.#earlierGapsMs + gapMs;
  }

  /** How much later the effect of an input shows here than on the phone. */
  get lagMs(): number {
    return this.host.link.roundTrips.ms + (this.isLive ? this.#backlog.ms : 0);
  }

  /**
   * A stalled stream is as silent as a still screen. Where no picture has come since `time`, this
   * asks for one, and ends a session that sends none.
   */
  async confirm(time: number, signal: AbortSignal): Promise<void> {
    const session = this.#session;
    if (!session?.isOpen || this.#lastPictureAt >= time) return;
    this.#probe ??= this.#askForPicture(session).finally(() => (this.#probe = undefined));
    await abortable(this.#probe, signal);
  }

  /** The live session, or null where the caller must fall back. Waits for one that is starting. */
  async session(signal: AbortSignal): Promise<ScrcpySession | null> {
    await this.host.link.whenUp(signal);
    for (;;) {
      if (this.isLive) return this.#session;
      const until = this.#patientUntil;
      if (this.#latched || systemClock.now() >= until) {
        this.#endGap();
        return null;
      }
      const hasNews = (): boolean => this.isLive || this.#latched || this.#patientUntil !== until;
      await this.#changed.until(hasNews, until, signal);
    }
  }

  /** Resolves once it is clear that there will be no stream. */
  async whenGivenUp(signal: AbortSignal): Promise<void> {
    await this.#changed.until(() => this.#latched, Infinity, signal);
  }

  /** The display that a video of this size shows. The video can be smaller, and unevenly so. */
  async displayOf(video: Size): Promise<Size> {
    this.#naturalSize ??= this.screen.naturalSize(this.host.link.ended).catch((error: unknown) => {
      // The next caller asks again.
      this.#naturalSize = undefined;
      throw error;
    });
    return orientLike(await this.#naturalSize, video);
  }

  async #supervise(settings: StreamSettings): Promise<void> {
    const { link } = this.host;
    const jar = await findServerJar(settings.jar, link.ended);

    for (let failures = 0; ;) {
      await link.whenUp(link.ended);
      const { drops } = link;
      const startedAt = systemClock.now();
      const reason = await this.#runSession(jar, settings).catch(messageOf);
      this.#session = null;
      this.breaks.emit();
      this.#bePatientUntil(Infinity);
      const brokeAt = systemClock.now();
      if (await link.droppedSince(drops, link.ended)) {
        await link.whenUp(link.ended);
        // The link has told of its own gap, which lasts until there is a picture.
        this.#gap ??= { since: systemClock.now(), isTold: true };
        continue;
      }

      if (this.#lastPictureAt > startedAt) this.#gap ??= { since: brokeAt };
      failures = systemClock.now() - startedAt > HEALTHY_AFTER_MS ? 1 : failures + 1;
      if (failures === FAILURES_TO_LATCH) {
        return this.#latch(`The video stream failed ${failures} times in a row (${reason}).`);
      }
      const message = `The video stream failed (${reason}). Starting it again.`;
      link.notices.emit({ code: 'stream-restart', message });
    }
  }

  #runSession(jar: string, settings: VideoSettings): Promise<never> {
    this.#bePatientUntil(systemClock.now() + PATIENCE_MS);
    const startedAt = systemClock.now();
    const session = new ScrcpySession(this.host);
    session.packets.add((packet) => {
      if (this.#session !== session) this.#startUpMs = systemClock.now() - startedAt;
      if (packet.kind === 'config') this.#noteNewEncoder();
      else this.#notePicture(session, packet.ptsMicros);
      this.packets.emit(packet);
      this.#changed.fire();
    });
    return session.run(jar, settings);
  }

  #noteNewEncoder(): void {
    // Folding and `wm size` restart the encoder just as a rotation does.
    this.#naturalSize = undefined;
    this.#backlog = new VideoBacklog();
  }

  #notePicture(session: ScrcpySession, ptsMicros: bigint): void {
    this.#session = session;
    this.#lastPictureAt = systemClock.now();
    this.#backlog.note(ptsMicros, this.#lastPictureAt);
    this.#endGap();
  }

  async #askForPicture(session: ScrcpySession): Promise<void> {
    const last = this.#lastPictureAt;
    session.send({ type: 'reset-video' });
    const isSettled = (): boolean => this.#lastPictureAt > last || this.#session !== session;
    const deadline = systemClock.now() + Math.max(PATIENCE_MS, 2 * this.#startUpMs) + this.lagMs;
    const { ended } = this.host.link;
    if (await this.#changed.until(isSettled, deadline, ended)) return;
    this.#gap ??= { since: last };
    session.end('it sends no picture, even when asked');
    await this.#changed.until(isSettled, Infinity, ended);
  }

  #endGap(): void {
    if (!this.#gap) return;
    const { since, isTold } = this.#gap;
    const gapMs = systemClock.now() - since;
    this.#gap = undefined;
    this.#earlierGapsMs += gapMs;
    if (isTold) return;
    const message = `There is a picture again. The screen was not seen for ${(gapMs / 1000).toFixed(1)} s.`;
    this.host.link.notices.emit({ code: 'stream-back', message });
  }

  #bePatientUntil(time: number): void {
    this.#patientUntil = time;
    this.#changed.fire();
  }

  #latch(reason: string): void {
    this.#latched = true;
    this.#changed.fire();
    if (this.host.link.ended.aborted) return;
    this.#endGap();
    const message = `${reason} Using screencap and the input command from here on, which is slower.`;
    this.fallbackNotice = { code: 'screencap-fallback', message };
    this.host.link.notices.emit(this.fallbackNotice);
  }
}
