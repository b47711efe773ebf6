import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { compile, makeDex, sha256, sourcesSha256 } from '../scripts/injector-build.js';
import { findProgram } from '../testing/programs.ts';

const hasJava = findProgram('javac') && findProgram('mvn', 'mvn.cmd');

it('ships the dex of these very sources', () => {
  const built = JSON.parse(readFileSync(installedPath('injector', 'built.json'), 'utf8'));
  expect(built, 'Run "npm run build:injector".').toEqual({
    sources_sha256: sourcesSha256(),
    dex_sha256: sha256(readFileSync(installedPath('assets', 'injector.dex'))),
  });
});

describe.skipIf(!hasJava)('the multi-touch helper on the JVM', () => {
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'playproof-injector-'));
    compile('src', join(folder, 'helper'));
    compile('fake-android', join(folder, 'android'));
  }, 300_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  function converse(lines, ...flags) {
    const classPath = [join(folder, 'helper'), join(folder, 'android')].join(delimiter);
    const { stdout, stderr, status } = spawnSync(
      'java',
      [...flags, '-cp', classPath, 'dev.playproof.injector.Main'],
      { input: lines.map((line) => `${line}\n`).join(''), encoding: 'utf8' },
    );
    const events = stderr.match(/(?<=^source=1002 ).*/gm) ?? [];
    return { answers: stdout.trimEnd().split('\n'), events, status };
  }

  it('names a further finger by its place, and lifts all when its input ends', () => {
    const { answers, events, status } = converse([
      'touch 7 10 20',
      'touch 7 11 21 4000000000 30 40',
      'touch 7 11 21 4000000000 30 40',
      'touch 4000000000 31 41',
      'touch 4000000000 31 41 9 50 60',
      'touch',
      'touch 0 1 2 1 3 4',
    ]);
    expect(answers).toEqual(['ready 1', ...Array(7).fill('ok')]);
    expect(events).toEqual([
      'down=1 action=000 0:10,20',
      'down=1 action=002 0:11,21',
      'down=1 action=105 0:11,21 1:30,40',
      'down=1 action=006 0:11,21 1:30,40',
      'down=1 action=002 1:31,41',
      'down=1 action=005 0:50,60 1:31,41',
      'down=1 action=106 0:50,60 1:31,41',
      'down=1 action=001 0:50,60',
      'down=9 action=000 0:1,2',
      'down=9 action=105 0:1,2 1:3,4',
      'down=9 action=106 0:1,2 1:3,4',
      'down=9 action=001 0:1,2',
    ]);
    expect(status).toBe(0);
  });

  it('refuses a bad line whole, and carries on', () => {
    const eleven = Array.from({ length: 11 }, (_, id) => `${id} 5 5`).join(' ');
    const bad = ['', 'tap 1 2 3', 'touch 1 2', 'touch 0 1 1 1 x 2', `touch ${eleven}`];
    const { answers, events } = converse([...bad, 'touch 0 8 9']);
    expect(answers.slice(1).map((line) => line.split(' ')[0])).toEqual([
      ...bad.map(() => 'error'),
      'ok',
    ]);
    expect(events).toEqual(['down=1 action=000 0:8,9', 'down=1 action=001 0:8,9']);
  });

  it("passes on a phone's refusal", () => {
    expect(converse(['touch 0 1 2', 'touch'], '-Ddenied=true').answers).toEqual([
      'ready 1',
      'error java.lang.SecurityException: needs INJECT_EVENTS',
      'ok',
    ]);
  });

  it('compiles to a dex that every Android reads', () => {
    makeDex(join(folder, 'helper'), join(folder, 'helper.dex'));
    const dex = readFileSync(join(folder, 'helper.dex'), 'latin1');
    expect(dex.slice(0, 8)).toBe('dex\n035\0');
    expect(dex).toContain('Ldev/playproof/injector/Main;');
  }, 300_000);
});
