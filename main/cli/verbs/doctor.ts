import type { Progress } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import {
  CHECK_NAMES,
  type CheckResult,
  type Checkup,
  STATUS_NAMES,
  VERDICT_SENTENCES,
} from '../../../core/model/doctor.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { plain, type Terminal } from '../terminal.ts';
import { oneLine } from '../views/columns.ts';

const EXIT_CODES: Record<Checkup['verdict'], number> = {
  healthy: EXIT.ok,
  limited: EXIT.ok,
  broken: EXIT.failed,
  no_device: EXIT.noDevice,
};

const WIDTHS = { name: 14, status: 9, time: 9 };
const GAP = '  ';
const INDENT = ' '.repeat(WIDTHS.name + WIDTHS.status + WIDTHS.time) + GAP;

/** `bundle` is a file, or true for one among the results. */
export function doctor(invocation: Invocation, bundle?: string | true): Promise<number> {
  const { terminal, flags } = invocation;
  const { bold, dim, yellow } = terminal.colors;
  return inWorkspace(invocation, async (call) => {
    const report = (progress: Progress): void => {
      if (progress.kind === 'update') showResult(terminal, progress.update as CheckResult);
      else call.report(progress);
    };
    const checkup = await invoke('doctor.run', { device_id: flags.device }, { ...call, report });
    terminal.say(`\n${bold(VERDICT_SENTENCES[checkup.verdict])}`);
    if (checkup.device) terminal.say(dim(checkup.caveat));

    const file = bundle === true ? undefined : bundle;
    const saved = bundle === undefined ? null : await invoke('doctor.bundle', { file }, call);
    if (saved) terminal.say(`\nSaved ${plain(saved.path)}\n${yellow(saved.warning)}`);
    terminal.result({ ...checkup, bundle: saved });
    return EXIT_CODES[checkup.verdict];
  });
}

function showResult(terminal: Terminal, { check, status, ms, detail, remedy }: CheckResult): void {
  const { bold, dim, green, yellow, red } = terminal.colors;
  const paint = { works: green, limited: yellow, broken: red, not_tried: dim }[status];
  const name = bold(CHECK_NAMES[check].padEnd(WIDTHS.name));
  const standing = paint(STATUS_NAMES[status].padEnd(WIDTHS.status));
  const time = (ms === null ? '' : `${ms} ms`).padStart(WIDTHS.time);
  terminal.say(name + standing + time + GAP + oneLine(detail));
  if (remedy) terminal.say(INDENT + paint(remedy));
}
