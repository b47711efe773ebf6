import type { Apps } from '../device/apps.ts';
import type { Device } from '../device/device.ts';
import type { Facts } from '../device/facts.ts';
import type { Input } from '../device/input/input.ts';
import type { Keyboard } from '../device/keyboard.ts';
import type { Link } from '../device/link.ts';
import type { IncidentWatch } from '../device/logcat/incident-watch.ts';
import type { Screen } from '../device/screen/screen.ts';
import type { Stream } from '../device/scrcpy/stream.ts';
import type { UiDumper } from '../device/ui-dump.ts';
import type { VitalsSampler } from '../device/vitals/sampler.ts';
import type { FrameSource } from '../vision/frames/frame-feed.ts';

/** The part of a device that the engine uses. */
export interface Phone {
  serial: string;
  link: Pick<Link, 'ended' | 'downtimeMs'>;
  stream: Pick<Stream, 'unseenMs' | 'lagMs' | 'pictureSize' | 'confirm'>;
  screen: Pick<Screen, 'wake' | 'assertUsable' | 'mayTurnByItself' | 'isSecure' | 'capture'>;
  keyboard: Pick<Keyboard, 'isShown' | 'current' | 'use'>;
  input: Pick<Input, 'press' | 'swipe' | 'gesture' | 'key' | 'type' | 'keepAwake' | 'allowsKey'>;
  apps: Pick<
    Apps,
    'launch' | 'stop' | 'foreground' | 'pidsOf' | 'drawsOnSurface' | 'mediaSessions'
  >;
  ui: Pick<UiDumper, 'dump'>;
  facts: Pick<Facts, 'device' | 'app'>;
  vitals: Pick<VitalsSampler, 'read'>;
  displaySize: Device['displaySize'];
  frames: FrameSource;
  /** Null where logcat is switched off. */
  log: Pick<
    IncidentWatch,
    'incidents' | 'entries' | 'start' | 'awaitLateAnr' | 'accountOf' | 'finish'
  > | null;
}

export function phoneOf(device: Device, frames: FrameSource, log: Phone['log']): Phone {
  const { serial, link, stream, screen, keyboard, input, apps, ui, facts } = device;
  const vitals = device.sampleVitals();
  const displaySize: Phone['displaySize'] = (signal) => device.displaySize(signal);
  return {
    serial,
    link,
    stream,
    screen,
    keyboard,
    input,
    apps,
    ui,
    facts,
    vitals,
    displaySize,
    frames,
    log,
  };
}
