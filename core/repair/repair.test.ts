import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchProject } from '../../testing/authoring.ts';
import { crop, over, pageOf, toCanvas } from '../../testing/drawing.ts';
import { framedRun } from '../../testing/framed-run.ts';
import { gameScreen } from '../../testing/game-screens.ts';
import { NONE, see, TAP, taskOf, text } from '../../testing/task-parts.ts';
import { installedPath } from '../base/installation.ts';

const TASK = 'task_definitions/t.json';
const GEAR = { type: 'template', template: 'gear', roi: [560, 0, 720, 160] };
const MAIL = { type: 'template', template: 'mail', roi: [0, 1000, 720, 1280] };
const LOBBY = gameScreen({});
const MOVED = gameScreen({ bugs: ['moved-button'] });
const RESTYLED = gameScreen({ bugs: ['restyled-icon'] });
const WORDS = pageOf([['Claim all', 100, 100]]);
const RENAMED = pageOf([['Take rewards', 100, 100]]);
const CLAIM = text('Claim all', { roi: [70, 40, 290, 140] });

const oneNode = (recognition, more) => taskOf({ A: { recognition, action: TAP } }, more);

async function projectWith(task, files = {}) {
  const templates = ['gear', 'mail'].map((name) => [
    `assets/templates/${name}.png`,
    readFileSync(installedPath('assets', 'templates', `${name}.png`)),
  ]);
  const project = await scratchProject({
    ...Object.fromEntries(templates),
    ...(task && { [TASK]: task }),
    ...files,
  });
  const { call, workspace, root } = project;
  return {
    ...project,
    run: (picture, params, dump) => framedRun(workspace, 't', [['A', picture, dump]], params),
    write: (changed) => writeFileSync(join(root, TASK), JSON.stringify(changed)),
    propose: (more) => call('repair.propose', { task: 't', ...more }),
    apply: (kind) => call('repair.apply', { task: 't', kind }),
    retest: async () => (await call('task.retest', { task: 't' })).nodes[0],
  };
}

const proofsOf = ({ repairs }) => repairs.map(({ kind, proof }) => `${kind}: ${proof}`);

describe('a repair', () => {
  it.each([
    ['widen_roi', 'move_roi', GEAR, LOBBY, MOVED],
    ['accept_text', 'replace_text', CLAIM, WORDS, RENAMED],
    ['add_template', 'replace_template', MAIL, LOBBY, RESTYLED],
  ])(
    'offers %s before %s, and changes nothing until asked',
    async (best, other, anchor, before, after) => {
      const project = await projectWith(oneNode(anchor));
      for (const picture of [before, before, after]) await project.run(picture);
      const written = project.text(TASK);

      expect(proofsOf(await project.propose())).toEqual([
        `${best}: Hits 2 of 2 frames that passed, and the one that failed.`,
        `${other}: Hits 0 of 2 frames that passed, and the one that failed.`,
      ]);
      expect(project.text(TASK)).toBe(written);
      expect(readdirSync(join(project.root, 'assets/templates'))).toEqual(['gear.png', 'mail.png']);
      expect(await project.retest()).toMatchObject({ status: 'misses' });

      await project.apply(best);
      expect(await project.retest()).toMatchObject({ status: 'ok', trials: { length: 3 } });
      expect((await project.propose()).advice).toContain('now matches that screen');
    },
  );

  it('goes into the fragment that has the node, and keeps its comments and line ends', async () => {
    const fragment = [
      '{',
      '  "nodes": {',
      '    "A": {',
      '      "recognition": {',
      '        // Green since 1.2',
      '        "type": "ocr", "expected": "Claim all", "match": "exact"',
      '      },',
      '      "action": { "type": "none" }',
      '    }',
      '  }',
      '}',
    ].join('\r\n');
    const file = 'task_definitions/common/a.json';
    const project = await projectWith(
      { entry: 'A', includes: ['common/a.json'] },
      { [file]: fragment },
    );
    for (const picture of [WORDS, RENAMED]) await project.run(picture);
    expect((await project.propose()).repairs[0].file).toBe('common/a.json');
    await project.apply('accept_text');
    expect(project.text(file).split('\r\n').slice(3, 13)).toEqual([
      '      "recognition": {',
      '        "type": "or",',
      '        "any_of": [',
      '          { "type": "ocr", "expected": "Take rewards", "match": "exact" },',
      '          {',
      '            // Green since 1.2',
      '            "type": "ocr", "expected": "Claim all", "match": "exact"',
      '          }',
      '        ]',
      '      },',
    ]);
  });

  it("changes one text in a recipe's line, going by its UI dump", async () => {
    const recipe = '# Not "Save"\ntap "Save" else "No Save"\n';
    const project = await projectWith(null, { 'task_definitions/t.recipe': recipe });
    const dump = (label) =>
      `<hierarchy><node text="${label}" class="android.widget.Button" clickable="true" bounds="[10,10][200,80]"/></hierarchy>`;
    for (const label of ['Save', 'Keep'])
      await framedRun(project.workspace, 't', [['tap "Save"', WORDS, dump(label)]]);
    expect((await project.propose()).repairs).toMatchObject([{ kind: 'replace_text' }]);
    await project.apply('replace_text');
    expect(project.text('task_definitions/t.recipe')).toBe(
      '# Not "Save"\ntap "Keep" else "No Save"\n',
    );
  });

  it('sets the screen that a task was drawn at', async () => {
    const project = await projectWith(oneNode(GEAR));
    for (const picture of [LOBBY, gameScreen({ size: { width: 1080, height: 1920 } })])
      await project.run(picture);
    expect(proofsOf(await project.propose())[0]).toMatch(/^set_screen: Hits 1 of 1/);
    await project.apply('set_screen');
    expect(JSON.parse(project.text(TASK)).screen).toEqual([720, 1280]);
  });

  const showing = (words, screen) =>
    over(screen, (canvas) =>
      canvas.drawImage(toCanvas(crop(pageOf([[words, 100, 100]]), [0, 0, 300, 160])), 0, 0),
    );

  it('doubts a check, a number that differs, and a match on other steps', async () => {
    const gold = text('1100', { roi: [70, 40, 230, 140] });
    const project = await projectWith(
      taskOf({ A: { recognition: gold, action: NONE }, B: see('Shop') }),
    );
    const inbox = gameScreen({}, 'Mail');
    await framedRun(project.workspace, 't', [
      ['A', showing('1100', inbox)],
      ['B', showing('1200', LOBBY)],
    ]);
    await project.run(showing('1200', inbox));
    expect((await project.propose()).repairs[0].doubts).toEqual([
      expect.stringContaining('only checks the screen'),
      expect.stringContaining('A number differs'),
      expect.stringContaining('also match on the screens of: B'),
    ]);
  });

  it('never takes a faulty text, or one from another screen', async () => {
    const project = await projectWith(oneNode(CLAIM));
    await project.run(showing('Claim all', LOBBY));
    await project.run(showing('undefined', LOBBY));
    expect((await project.propose()).repairs).toEqual([]);

    await project.run(showing('Claim all', LOBBY));
    await project.run(showing('Battle', gameScreen({}, 'Map')));
    expect(await project.propose()).toMatchObject({
      repairs: [],
      advice: expect.stringContaining('unlike those'),
    });
    expect(await project.retest()).toMatchObject({ status: 'ok' });
  });

  it('is not offered for a dialog in the way, or for a value that a parameter gave', async () => {
    const covered = await projectWith(oneNode(MAIL));
    await covered.run(gameScreen({}, 'Shop', '100'));
    expect(await covered.propose()).toMatchObject({
      repairs: [],
      advice: expect.stringContaining('popup'),
    });
    await expect(covered.apply('add_template')).rejects.toThrow(
      'There is no repair "add_template"',
    );

    const given = await projectWith(
      oneNode({ ...CLAIM, expected: '${label}' }, { params: { label: 'x' } }),
    );
    await given.run(RENAMED, { label: 'Claim all' });
    expect(await given.propose()).toMatchObject({
      repairs: [],
      advice: expect.stringContaining('parameter "label"'),
    });
  });

  it('still explains a miss whose frame or whose node is gone', async () => {
    const project = await projectWith(oneNode(GEAR));
    const run = await project.run(MOVED);
    project.write(taskOf({ B: see('x') }));
    expect((await project.propose()).advice).toContain("no longer has a node 'A'");
    rmSync(join(run, 'frames/001.png'));
    expect((await project.call('run.timeline', { run })).gaps).toContainEqual(
      expect.objectContaining({ code: 'frames-gone' }),
    );
    expect(await project.propose({ run })).toMatchObject({
      diagnosis: { cause: 'outside_roi' },
      frame: null,
      advice: expect.stringContaining('frame of this miss is gone'),
    });
  });
});

describe('a retest', () => {
  it('flags an edit that misses, one that matches twice, and a thin margin', async () => {
    const twins = over(LOBBY, (canvas) =>
      canvas.drawImage(toCanvas(crop(LOBBY, [600, 20, 700, 120])), 300, 300),
    );
    const project = await projectWith(oneNode(GEAR));
    await project.run(twins);
    const statusWith = async (fields) => {
      project.write(oneNode({ ...GEAR, ...fields }));
      return (await project.retest()).status;
    };
    expect(await statusWith({})).toBe('ok');
    expect(await statusWith({ roi: [0, 0, 200, 200] })).toBe('misses');
    expect(await statusWith({ roi: undefined })).toBe('twice');
    expect(await statusWith({ roi: undefined, order_by: 'vertical' })).toBe('ok');
    expect(await statusWith({ threshold: 0.96 })).toBe('thin');
  });

  it('takes one faint frame among clear ones for a fade, and most for a thin margin', async () => {
    const project = await projectWith(
      oneNode(text('Claim all', { match: 'fuzzy', threshold: 0.85 })),
    );
    const faint = pageOf([['Claim ale', 100, 100]]);
    for (const picture of [WORDS, WORDS, faint]) await project.run(picture);
    expect((await project.retest()).status).toBe('ok');
    await project.run(faint);
    expect((await project.retest()).status).toBe('thin');
  });

  it("judges each frame with its own run's parameters, and keeps no frame for a secret", async () => {
    const project = await projectWith(
      oneNode(text('${label}'), { params: { label: 'Claim all' } }),
    );
    await project.run(WORDS);
    await project.run(RENAMED, { label: 'Take rewards' });
    expect(await project.retest()).toMatchObject({ status: 'ok', trials: { length: 2 } });

    const secret = await projectWith(
      oneNode(text('${password}'), { params: { password: 'Claim all' } }),
    );
    expect(readdirSync(await secret.run(WORDS))).toEqual(['trace.jsonl']);
  });

  it('opens a task that has no default for a parameter, or for a secret', async () => {
    const login = {
      recognition: text('${label}'),
      action: { type: 'input_text', params: { text: '${password}' } },
    };
    const project = await projectWith(
      taskOf({ A: login }, { params: { label: '', password: '' } }),
    );
    const run = await project.run(
      WORDS,
      { label: 'Claim all', password: 'a"b<c&d' },
      '<node text="a&quot;b&lt;c&amp;d"/>',
    );
    expect(await project.retest()).toMatchObject({ status: 'ok' });
    expect(readFileSync(join(run, 'frames/001.xml'), 'utf8')).toBe('<node text="***"/>');
    expect(readFileSync(join(run, 'frames/index.jsonl'), 'utf8')).not.toContain('password');
  });

  it('lets go of old frames once a changed anchor has passed on a phone', async () => {
    const project = await projectWith(oneNode(CLAIM));
    for (const picture of [WORDS, RENAMED]) await project.run(picture);
    await project.apply('replace_text');
    expect(await project.retest()).toMatchObject({ status: 'misses' });
    await project.run(RENAMED);
    expect(await project.retest()).toMatchObject({
      status: 'ok',
      message: expect.stringContaining('Older frames'),
    });
  });

  it('says what it could not try', async () => {
    const project = await projectWith(
      taskOf({ A: { recognition: GEAR, action: TAP, next: ['B'] }, B: see('Shop') }),
    );
    const run = await framedRun(project.workspace, 't', [
      ['A', LOBBY],
      ['A', LOBBY],
      ['B', LOBBY],
    ]);
    rmSync(join(run, 'frames/001.jpg'));
    writeFileSync(join(run, 'frames/002.jpg'), 'not a picture');
    project.write(taskOf({ A: { recognition: GEAR, action: TAP, next: ['C'] }, C: see('Shop') }));
    expect(await project.call('task.retest', { task: 't' })).toMatchObject({
      nodes: [
        { node: 'A', status: 'untried', message: expect.stringContaining('damaged') },
        { node: 'C', status: 'untried', message: 'No past run has a frame of it.' },
      ],
      notes: ['Frames that have been deleted: 1.', expect.stringMatching(/gone or renamed: B/)],
    });
  });
});
