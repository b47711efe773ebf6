import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ship } from '../core/commands/lab/shipment.ts';
import { openProject } from '../core/project/project.ts';
import { playproof } from '../testing/cli.ts';
import { openLab } from '../testing/lab.ts';
import { findProgram } from '../testing/programs.ts';
import { filesUnder, scratchFolder } from '../testing/scratch.ts';
import { act, NONE, taskOf } from '../testing/task-parts.ts';

const SLOW = { timeout: 150_000 };

const icon = (expected) => ({ recognition: { type: 'ui_text', expected }, action: NONE });
const FILES = {
  'config.yaml': { findings: { video: false }, engine: { back_fallback: false } },
  'task_definitions/look.json': taskOf(
    {
      Home: { ...icon('Notes'), next: ['Begin'] },
      Begin: { ...icon('Notes'), on_timeout: 'Home', next: ['Wait'] },
      Wait: act('wait', { duration_ms: '${ms}' }, { next: ['Icon'] }),
      Icon: { ...icon('${icon}'), timeout_ms: 0 },
    },
    { params: { ms: 400, icon: 'Lantern Isle' } },
  ),
};

function labWith(cases, more) {
  const suite = { cases, resume_after: 'Home', case_entry: 'Begin', landing: null, ...more };
  return openLab({ ...FILES, 'task_definitions/suites/night.json': suite });
}

describe.skipIf(!findProgram('redis-server'))('a lab', () => {
  it('reports each of 30 cases once, though a worker is killed in one', SLOW, async () => {
    const cases = Array.from({ length: 30 }, () => 'look');
    cases[29] = { task: 'look', params: { icon: 'Nowhere' } };
    const lab = await labWith(cases, { on_case_failure: 'restart_continue' });
    const [victim] = await Promise.all(['a', 'b', 'c'].map((name) => lab.worker('--name', name)));
    const junit = join(lab.share, 'junit.xml');
    const suite = lab.suite('night', '--junit', junit);
    await suite.said(/start/);
    await victim.said(/plays look[^]*plays look/);
    victim.child.kill('SIGKILL');
    const { json, code, stderr } = await suite.exit;

    expect(stderr).toMatch(/has stopped answering/);
    expect(json.cases.map(({ index, status }) => `${index} ${status}`)).toEqual(
      cases.map((_, place) => `${place + 1} ${place === 29 ? 'failed' : 'completed'}`),
    );
    expect(new Set(json.cases.map(({ device }) => device))).toEqual(
      new Set(['sim-0001@a', 'sim-0001@b', 'sim-0001@c']),
    );
    expect(json.summary.full_boots).toBeLessThan(15);
    expect(json.cases.filter((each) => !existsSync(each.report_html_path))).toEqual([]);
    expect(readFileSync(junit, 'utf8').match(/<testcase /g)).toHaveLength(30);
    expect(readFileSync(join(lab.share, 'runs.jsonl'), 'utf8').trim().split('\n')).toHaveLength(30);
    expect(code).toBe(1);

    expect(readdirSync(join(lab.share, 'lab', 'projects'))).toEqual([]);
    const texts = filesUnder(lab.share, /\.(jsonl?|html)$/).map((file) =>
      readFileSync(file, 'utf8'),
    );
    expect([stderr, ...texts].filter((text) => text.includes('open-sesame'))).toEqual([]);
  });

  it('outlives its Redis and a worker without the share, and stops on Ctrl-C', SLOW, async () => {
    const lab = await labWith(['look', 'look', { task: 'look', params: { ms: 100_000 } }, 'look']);
    await lab.worker('--share', scratchFolder());
    const suite = lab.suite('night');
    await suite.said(/cannot play: There is no folder .* --share/);
    await lab.restartRedis();
    const worker = await lab.worker('--name', 'good');
    await suite.said(/\[3\/4\].* start/);
    suite.pressCtrlC();
    const { json, code } = await suite.exit;

    expect(json.cases[2]).toMatchObject({ status: 'stopped', device: 'sim-0001@good' });
    expect(existsSync(json.cases[2].report_html_path)).toBe(true);
    expect(json.cases.map(({ index }) => index)).toEqual([1, 2, 3, 4]);
    expect(code).toBe(130);
    worker.pressCtrlC();
    expect((await worker.exit).code).toBe(130);
  });

  it('starts no case after one that aborts the suite', SLOW, async () => {
    const failing = { task: 'look', params: { icon: 'Nowhere', ms: 0 } };
    const lab = await labWith([failing, 'look', 'look'], { on_case_failure: 'abort' });
    await lab.worker();
    const { json } = await lab.suite('night').exit;
    expect(json.cases.map(({ status }) => status)).toEqual(['failed', 'skipped', 'skipped']);
  });

  it('says what is wrong without a worker, or with the wrong password', SLOW, async () => {
    const lab = await labWith(['look']);
    const wrong = lab.url.replace('open-sesame', 'guess');
    const [deserted, refused, garbled] = await Promise.all([
      lab.suite('night', '--wait', '0').exit,
      playproof(['lab', 'worker', wrong]),
      playproof(['lab', 'worker', lab.url.replace('open-sesame', 'p%zz')]),
    ]);
    expect(garbled).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('PLAYPROOF_LAB_PASSWORD'),
    });
    expect(deserted).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('playproof lab worker'),
      json: { status: 'device_problem', summary: { skipped: 1 } },
    });
    expect(refused).toMatchObject({ code: 3, json: { code: 'lab-unavailable' } });
    expect(refused.stderr).toMatch(/WRONGPASS/);
    expect(refused.stderr).not.toContain('guess');
  });
});

it('ships templates that lie outside a project, but no other file from there or behind a link', async () => {
  const outside = scratchFolder({ 'art/play.png': 'picture', 'art/id_rsa': 'key' });
  const root = scratchFolder({
    'config.yaml': { templates: { dir: join(outside, 'art') } },
    'task_definitions/suites/night.json': {},
  });
  const shipTo = async (folder) =>
    ship(await openProject(root), join(root, 'task_definitions/suites/night.json'), folder);
  const { templates } = await shipTo(join(scratchFolder(), 'copy'));
  expect(readdirSync(templates)).toEqual(['play.png']);

  symlinkSync(outside, join(root, 'assets'), 'junction');
  await expect(shipTo(join(scratchFolder(), 'copy'))).rejects.toThrow(/assets is a link/);
});
