import { invoke } from '../../../core/commands/gate.ts';
import type { OutputOf } from '../../../core/commands/table.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';

type Listing = OutputOf<'policy.allowlist'>;

const HEADINGS = {
  shell: 'Shell commands',
  control: 'Messages to scrcpy and the multi-touch helper',
  push: 'Files copied to the device',
  service: 'Other services of the device',
  host: 'Requests to the adb server',
};

export async function allowlist(invocation: Invocation): Promise<number> {
  const { terminal } = invocation;
  const { bold, dim, yellow } = terminal.colors;
  const listing = await inWorkspace(invocation, (call) => invoke('policy.allowlist', {}, call));

  for (const [via, heading] of Object.entries(HEADINGS)) {
    terminal.say(bold(heading));
    for (const shape of listing.shapes.filter((each) => each.via === via)) {
      const effect = shape.changes_device ? yellow('changes') : 'reads  ';
      terminal.say(`  ${effect}  ${shape.pattern}  ${dim(`# ${shape.purpose}`)}`);
    }
    terminal.say('');
  }
  for (const note of listing.notes) terminal.say(note);
  terminal.say(`Listed settings: ${listing.settings.join(', ')}.\n`);
  terminal.say(bold('In force'));
  for (const line of inForce(listing)) terminal.say(`  ${plain(line)}`);
  terminal.result(listing);
  return EXIT.ok;
}

function inForce({ allow_lists, app_data, apk_folder, test_suites }: Listing): string[] {
  const limitsOn = (kind: 'packages' | 'keys'): string =>
    allow_lists
      .flatMap(({ source, [kind]: list }) =>
        list ? [`${list.join(', ') || 'none'} (${source})`] : [],
      )
      .join(', and of those only ') || 'any';
  return [
    `Packages:     ${limitsOn('packages')}`,
    `Keys:         ${limitsOn('keys')}`,
    `App data:     ${app_data.join(', ') || 'off'}`,
    `APK folder:   ${apk_folder ?? 'none'}`,
    `Test suites:  ${test_suites.join(', ') || 'none'}`,
  ];
}
