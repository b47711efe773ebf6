// Builds assets/injector.dex from injector/src, and notes which sources it was made of.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { compile, INJECTOR, makeDex, sha256, sourcesSha256 } from './injector-build.js';

const scratch = mkdtempSync(join(tmpdir(), 'playproof-injector-'));
try {
  const [classes, built] = [join(scratch, 'classes'), join(scratch, 'injector.dex')];
  compile('src', classes);
  makeDex(classes, built);

  const dex = readFileSync(built);
  const stamp = { sources_sha256: sourcesSha256(), dex_sha256: sha256(dex) };
  await writeFileAtomic(join(INJECTOR, '../assets/injector.dex'), dex);
  await writeFileAtomic(join(INJECTOR, 'built.json'), `${JSON.stringify(stamp, null, 2)}\n`);
  console.log(`Built assets/injector.dex (${dex.length} bytes).`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
