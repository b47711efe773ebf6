import { resolve } from 'node:path';
import { planned } from '../../../core/commands/dry-run.ts';
import { createProject } from '../../../core/project/create-project.ts';
import { EXIT } from '../exit-codes.ts';
import type { Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';
import { nextCommand } from '../views/next-command.ts';

export async function init(
  { flags, terminal }: Invocation,
  { bare = false }: { bare?: boolean },
  folder = flags.project,
): Promise<number> {
  if (flags.dryRun) throw planned('init', [`Make a project in ${resolve(folder)}.`]);
  const { root, created } = await createProject(folder, { withDemo: !bare });
  const shown = plain(root);
  terminal.say(created.length > 0 ? `Made in ${shown}:` : `${shown} is a project already.`);
  for (const file of created) terminal.say(`  ${file}`);
  terminal.say(`\nOpen it with: ${nextCommand(['open', root], {})}`);
  if (created.some((file) => file.endsWith('smoke.recipe'))) {
    const demo = nextCommand(['run', 'smoke'], { device: 'sim', project: root });
    terminal.say(`Try the demo: ${demo}`);
  }
  terminal.result({ root, created });
  return EXIT.ok;
}
