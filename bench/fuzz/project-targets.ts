import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installedPath } from '../../core/base/installation.ts';
import { viewTask } from '../../core/model/edit/task-view.ts';
import { DIRECTIVES, VERBS } from '../../core/model/recipe/usage.ts';
import { outlineOf } from '../../core/model/task/outline.ts';
import { readConfig } from '../../core/project/config-file.ts';
import { readBundle } from '../../core/project/maa/bundle.ts';
import { convertPipeline } from '../../core/project/maa/convert.ts';
import { chooseEntry } from '../../core/project/maa/entry.ts';
import { Images } from '../../core/project/maa/images.ts';
import { ProjectAssets } from '../../core/project/project-assets.ts';
import { openProject } from '../../core/project/project.ts';
import { SuiteStore } from '../../core/project/suite-store.ts';
import { TaskStore } from '../../core/project/task-store.ts';
import { act, see, TAP, taskOf, text } from '../../testing/task-parts.ts';
import { save, seedsOf, type Target } from './target.ts';

const TASK = taskOf(
  {
    A: see('Go ${who}', { next: ['B', 'C'], calls: ['B'], timeout_ms: '${wait}' }),
    B: act('drag', { x1: 1, y1: '2', x2: 3, y2: 4 }, { expect_change: { retry: 1 } }),
    C: {
      recognition: {
        type: 'and',
        all_of: [
          { type: 'color', rgb: [1, 2, 3], roi: [0, 0, '9', 9] },
          {
            type: 'or',
            any_of: [text('a+', { match: 'regex' }), { type: 'scene', expected: 'x' }],
          },
        ],
      },
      action: TAP,
    },
  },
  { params: { who: 'Zoë', wait: 5 }, screen: [720, 1280], package: 'com.example.game' },
);

const RECIPE = `version 1
param who = "Zoë"   # a comment
timeout 2 min
step_timeout 500ms
text_sweep no han ignore "OK"
launch com.example.game
tap “商店” within 3s else "No shop"
expect_change 2s retry 1
type "\${who} \\"the bold\\""
scroll down
back
`;

const SUITE = {
  cases: ['visit-shop', { task: 'params', params: { who: '勇者' } }],
  resume_after: 'A',
  case_entry: 'B',
  landing: text('Lobby', { timeout_ms: 100 }),
  full_boot_cases: ['visit-shop'],
  params: { who: 'Zoë' },
};
const SUITE_CASE = taskOf(
  { A: see('${who}', { next: ['B'] }), B: see('Shop', { on_timeout: 'A' }) },
  { params: { who: 'Nobody' } },
);

const PIPELINES = [
  {
    A: {
      recognition: 'OCR',
      expected: ['Go', 'OK$'],
      roi: [-100, -50, 0, 0],
      action: 'Click',
      next: ['B', '[JumpBack]C'],
      on_error: ['B', 'C'],
    },
    B: {
      recognition: 'TemplateMatch',
      template: 'a.png',
      threshold: [0.8],
      green_mask: true,
      action: 'LongPress',
      target: [1, 2, 3, 4],
      post_wait_freezes: 200,
    },
    C: { action: { type: 'Swipe', param: { begin: [10, 10, 20, 20], end: [90, 9] } }, timeout: -1 },
  },
  {
    A: {
      recognition: 'And',
      all_of: ['B', { recognition: 'FeatureMatch', template: 'a' }],
      box_index: 1,
      next: { name: 'B', jump_back: true },
    },
    B: {
      recognition: 'ColorMatch',
      lower: [1, 2, 3],
      upper: [9, 9, 9],
      action: 'ClickKey',
      key: 4,
    },
    C: {
      recognition: 'NeuralNetworkDetect',
      model: 'a.onnx',
      labels: ['x'],
      expected: 0,
      action: 'StartApp',
      package: 'com.example.game',
    },
    D: { action: 'InputText', input_text: 'hi', inverse: true, enabled: false },
  },
];

const CONFIG = `# A comment
_wait: &wait 30
locale: zh
adb:
  timeout_s: *wait
capture: { backend: screencap }
templates:
  dir: "\${HOME}"
findings:
  ignore_exceptions:
    - 'Ads: no fill'
    - |
      two
      lines
  pcap: { enabled: no }
`;

/** What people write, read as the commands read it, from a copy of the demo's tasks in `root`. */
export async function projectTargets(root: string): Promise<Target[]> {
  const tasksFolder = join(root, 'task_definitions');
  const demo = (...names: string[]): Buffer[] =>
    names.map((name) => readFileSync(installedPath('task_definitions', name)));
  const saved = (name: string, content: Buffer | string): string =>
    save(join(tasksFolder, name), content);
  mkdirSync(root, { recursive: true });
  cpSync(installedPath('task_definitions'), tasksFolder, { recursive: true });
  saved('params.json', JSON.stringify(SUITE_CASE));
  const including = saved(
    'including.json',
    JSON.stringify({ entry: 'A', includes: ['part.json'] }),
  );

  const project = await openProject(root);
  const assets = new ProjectAssets(project);
  const tasks = new TaskStore(project, assets);
  const suites = new SuiteStore(project, tasks, assets);
  const images = await Images.open(join(root, 'image'), 'imported');
  const isTask = async (file: string): Promise<boolean> => {
    const { task } = await tasks.load(file);
    return task !== undefined && outlineOf(task) !== '';
  };

  return [
    {
      name: 'task',
      seeds: [
        ...seedsOf(TASK),
        ...demo('hand-off.json', 'map-zoom.json', 'case-shop.json', 'built-ins.json'),
      ],
      read: (input) => isTask(saved('task.json', input)),
    },
    {
      name: 'task in the editor',
      seeds: seedsOf(TASK),
      read: (input) =>
        viewTask({ file: 't.json', text: input.toString(), fragments: [], fileProblems: [] })
          .task !== undefined,
    },
    {
      name: 'include',
      seeds: seedsOf({
        nodes: { A: see('Go', { next: ['B'], finding: 'Odd' }), B: act('key', { keycode: 4 }) },
      }),
      read(input) {
        saved('part.json', input);
        return isTask(including);
      },
    },
    {
      name: 'recipe',
      seeds: [...seedsOf(RECIPE), ...demo('play-song.recipe', 'take-note.recipe')],
      words: Object.keys({ ...VERBS, ...DIRECTIVES }),
      read: (input) => isTask(saved('steps.recipe', input)),
    },
    {
      name: 'suite',
      seeds: seedsOf(SUITE),
      read: async (input) => (await suites.load(saved('suites/s.json', input))).suite !== undefined,
    },
    {
      name: 'MaaFramework import',
      seeds: seedsOf(...PIPELINES),
      async read(input) {
        const bundle = await readBundle([saved('pipeline.json', input)]);
        const { task } = convertPipeline({
          ...bundle,
          entry: chooseEntry(bundle.nodes, undefined),
          screen: { width: 1280, height: 720 },
          templatesFor: images.templatesFor,
        });
        return isTask(saved('imported.json', JSON.stringify(task)));
      },
    },
    {
      name: 'config.yaml',
      seeds: seedsOf(CONFIG),
      words: [
        '!!binary ',
        '!!set ',
        '!!omap ',
        '<<: *wait',
        '? ',
        '---\n',
        '%YAML 1.2\n',
        '.inf',
        '2026-01-02',
      ],
      read: async (input) => (await readConfig(saved('config.yaml', input))).config !== undefined,
    },
  ];
}
