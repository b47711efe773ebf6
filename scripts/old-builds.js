import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { filesIn } from './files-in.js';

const listOf = (folder) => join(folder, '.build');

function filesOfBuild(folder) {
  return existsSync(listOf(folder)) ? readFileSync(listOf(folder), 'utf8').split('\n') : [];
}

function keepOnly(folder, names) {
  const kept = new Set(names);
  const isStale = (file) => !basename(file).startsWith('.') && !kept.has(relative(folder, file));
  for (const file of filesIn(folder).filter(isStale)) rmSync(file, { force: true });
}

/** The build before it stays too, as a process or a page that is still open may yet load a part. */
export function noteBuild(folder, files) {
  const names = files.map((file) => relative(folder, file)).toSorted();
  const previous = filesOfBuild(folder);
  if (names.join('\n') === previous.join('\n')) return;
  keepOnly(folder, [...names, ...previous]);
  writeFileSync(listOf(folder), names.join('\n'));
}

export function dropPreviousBuild(folder) {
  keepOnly(folder, filesOfBuild(folder));
}
