import type { Phone } from '../../phone/phone.ts';
import { sinceBoot } from '../../phone/proc.ts';
import { VSYNC_MS, type Workload } from '../../phone/workload.ts';
import { CommandFailure } from '../command.ts';
import { displayIds } from './screencap.ts';

const LATENCY_ROWS = 127;
const PENDING = '9223372036854775807';

interface Layer {
  name: string;
  /** Only the layer that holds the buffers has frames. */
  workload?: Workload;
}

export function dumpSurfaceFlinger(phone: Phone, [option, name]: string[]): string[] {
  switch (option) {
    case '--display-id':
      return displayIds(phone).map(
        (id, port) =>
          `Display ${id} (HWC display ${port}): port=${port} pnpId=SIM displayName="Panel ${port}"`,
      );
    case '--list':
      return layers(phone).map((layer) =>
        phone.profile.wrapsLayerNames
          ? `RequestedLayerState{${layer.name} parentId=41 z=-2}`
          : layer.name,
      );
    case '--latency':
      return latency(phone, name);
    default:
      throw new CommandFailure('Error dumping service info: (Invalid argument) SurfaceFlinger');
  }
}

function layers({ windows, profile }: Phone): Layer[] {
  return windows.visible.flatMap(({ title, process }): Layer[] => {
    if (!process) return [{ name: `${title}#64` }];
    const { workload } = process;
    // Each new surface has new numbers.
    const id = 100 + Math.floor(workload.shownAt);
    if (process.app.isNative) return [{ name: `${title}#${id + 1}`, workload }];
    const view = `${profile.wrapsLayerNames ? '9c41e07 ' : ''}SurfaceView[${title}]`;
    return [
      { name: `56d18fd ${title}#${id}` },
      { name: `Background for ${view}#${id + 4}` },
      { name: `${view}#${id + 2}` },
      { name: `${view}(BLAST)#${id + 3}`, workload },
      { name: `${title}#${id + 1}` },
    ];
  });
}

function latency(phone: Phone, name: string | undefined): string[] {
  const period = String(Math.floor(VSYNC_MS * 1e6));
  const layer = layers(phone).find((each) => each.name === name);
  if (!layer || phone.faults.has('no-vitals')) return [period];

  const nanoseconds = (time: number): number => Math.round(sinceBoot(time) * 1e6);
  const now = performance.now();
  // The frame that is queued for the next vsync is listed too.
  const times = layer.workload?.presentTimes(now + VSYNC_MS, LATENCY_ROWS) ?? [];
  const rows = times.map((time) => {
    const presented = time > now ? PENDING : nanoseconds(time);
    return `${nanoseconds(time - 21)}\t${presented}\t${nanoseconds(time - 14)}`;
  });
  const unused = Array.from({ length: LATENCY_ROWS - rows.length }, () => '0\t0\t0');
  return [period, ...unused, ...rows, ''];
}
