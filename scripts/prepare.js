// Builds, and leaves in dist/ only what belongs in a package.
import { fileURLToPath } from 'node:url';
import { dropPreviousBuild } from './old-builds.js';

await import('./build.js');
for (const folder of ['chunks', 'renderer']) {
  dropPreviousBuild(fileURLToPath(new URL(`../dist/${folder}`, import.meta.url)));
}
