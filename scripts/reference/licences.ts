import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { installedPath } from '../../core/base/installation.ts';
import { entryOf } from '../../core/base/maps.ts';
import { GENERATED, page, table } from './markdown.ts';

const lockSchema = z.object({
  packages: z.record(
    z.string(),
    z.object({ license: z.string().default('Not stated'), dev: z.boolean().default(false) }),
  ),
});

export function licencesPage(): string {
  const lock = lockSchema.parse(
    JSON.parse(readFileSync(installedPath('package-lock.json'), 'utf8')),
  );
  const byLicence = new Map<string, Set<string>>();
  for (const [path, { license, dev }] of Object.entries(lock.packages)) {
    const name = path.split('node_modules/').at(-1);
    if (name && !dev) entryOf(byLicence, license, () => new Set<string>()).add(name);
  }
  const rows = [...byLicence]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([licence, names]) => [licence, [...names].sort().join(', ')]);
  return page(
    '# Packages and their licences',
    `All that npm installs with Playproof, on any system, as each states its own licence. [Licences](../licences.md) has what is built in, and what the addons hold. ${GENERATED}`,
    table(['Licence', 'Packages'], rows),
  );
}
