import { describe, expect, it } from 'vitest';
import { playproof } from '../testing/cli.ts';
import { variants } from '../testing/variants.ts';
import { demoProject } from '../testing/workbench.ts';

const WEDGED = expect.stringMatching('the app stopped consuming input');

/** No test here watches a finding's video, so none waits for its last seconds. */
function onSim(options, ...args) {
  const project = demoProject({ 'config.yaml': { findings: { video_after_s: 0 } } });
  return playproof([...args, '--project', project, '--device', `sim:${options}`]);
}

describe('the demo recipes', { timeout: 90_000 }, () => {
  it('play-song plays the song that was asked for, and not its near misses', async () => {
    const { code, json } = await onSim('start=launcher', 'run', 'play-song');
    expect(json.steps.at(-1).results).toMatchObject([
      { stdout: 'dev.playproof.music: playing "Harbor Lights, Mira Vale, Low Tide".' },
    ]);
    expect(code).toBe(0);
  });

  it.each(['take-note', ...variants('visit-shop')])('%s passes on a healthy app', async (name) => {
    const { json } = await onSim('start=launcher', 'run', name);
    expect(json).toMatchObject({ error: null, findings: [], notices: [] });
  });

  it.each([['take-note', 'tap "Title"'], ...variants(['visit-shop', 'tap "Shop"'])])(
    '%s tells that the app has stopped taking input',
    async (name, node) => {
      const { code, json } = await onSim('start=launcher,bugs=wedged-input', 'run', name);
      expect(json).toMatchObject({ error: WEDGED, findings: [{ type: 'task_failure', node }] });
      expect(code).toBe(1);
    },
  );
});

describe('steps on the command line', () => {
  it('run one by one, and a missing target exits with 1', async () => {
    const { code, json } = await onSim(
      'start=launcher',
      'tap',
      'No "such" ${app}',
      'within',
      '300ms',
      'else',
      'It is gone',
    );
    expect(json.error).toMatch(/^It is gone\. .*No \\"such\\" \$\{app\}/);
    expect(code).toBe(1);
  });

  it('are checked before a device is touched', async () => {
    const { code, stderr } = await playproof(['do', 'back', 'scrol']);
    expect(stderr).toMatch(/:2:1: .*Did you mean "scroll"/);
    expect(code).toBe(2);
  });

  it('dump lists the texts, and keyguard exits with 3 on a locked phone', async () => {
    const { json } = await onSim('start=launcher', 'dump');
    expect(json.words.map(({ text }) => text)).toEqual(expect.arrayContaining(['Notes', 'Music']));
    const locked = await onSim('start=launcher,faults=locked', 'keyguard');
    expect([locked.code, locked.json]).toEqual([3, { awake: false, locked: true, secure: true }]);
  });
});
