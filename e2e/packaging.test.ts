import { execSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { installedPath } from '../core/base/installation.ts';
import { scratchFolder } from '../testing/scratch.ts';

const read = (...path) => readFileSync(installedPath(...path), 'utf8');
const tasksWithModel = readdirSync(installedPath('task_definitions'), { recursive: true })
  .map(String)
  .filter((name) => name.endsWith('.json') && read('task_definitions', name).includes('"yolo"'))
  .map((name) => `task_definitions/${name}`);

describe("the demo's detector, which is under the AGPL", () => {
  it('is small, and has its licence beside it', () => {
    expect(statSync(installedPath('assets/models/battle-units.onnx')).size).toBeLessThan(3e6);
    expect(read('assets/models/LICENSE')).toContain('GNU AFFERO GENERAL PUBLIC LICENSE');
  });

  it('stays out of the package, as does its task, while the driver goes in', () => {
    // A copy without scripts, because packing would build.
    const { scripts: _, ...manifest } = JSON.parse(read('package.json'));
    const cwd = scratchFolder({ 'package.json': manifest });
    for (const folder of ['assets', 'task_definitions']) {
      cpSync(installedPath(folder), join(cwd, folder), { recursive: true });
    }
    const listing = execSync('npm pack --dry-run --json --offline --no-update-notifier', { cwd });
    const paths = Object.values(JSON.parse(listing))[0].files.map(({ path }) => path);
    expect(paths).toContain('assets/training/driver.py');
    expect(paths.filter((path) => /models|\.onnx/.test(path))).toEqual([]);
    expect(paths.filter((path) => tasksWithModel.includes(path))).toEqual([]);
  });

  it('stays out of the installers, as does its task', () => {
    const { files } = parse(read('electron-builder.yml'));
    // The last pattern that matches a file decides.
    const last = files.slice(files.findLastIndex((pattern) => !pattern.startsWith('!')));
    const unwanted = ['assets/models/**', ...tasksWithModel].map((path) => `!${path}`);
    expect(last).toEqual(expect.arrayContaining(unwanted));
    expect(tasksWithModel).not.toEqual([]);
  });
});
