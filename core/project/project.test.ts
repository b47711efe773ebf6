import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { openProject } from './project.ts';

const withConfig = (text) => openProject(scratchFolder({ 'config.yaml': text }));
afterEach(() => void vi.unstubAllEnvs());

it.each([
  ['task_definitions', 'assets/templates', ''],
  ['task_definitions', 'templates', ''],
  ['task/task_definitions', 'task/templates', ''],
  ['task_definitions', 'art', 'templates: { dir: art }'],
])('opens %s with %s', async (tasks, templates, config) => {
  const root = scratchFolder({ [`${tasks}/t`]: '', [`${templates}/t`]: '', 'config.yaml': config });
  expect(await openProject(root)).toMatchObject({
    tasksFolder: join(root, tasks),
    templatesFolder: join(root, templates),
    configProblems: [],
  });
});

describe('config.yaml', () => {
  it('has defaults, and takes empty sections, YAML 1.1 and UTF-16', async () => {
    const text =
      '\ufeff# 设置\r\nadb:\r\nengine:\r\n  back_fallback: no\r\nyolo: { conf: 0.3 }\r\n';
    expect(await withConfig(Buffer.from(text, 'utf16le'))).toMatchObject({
      configProblems: [],
      config: {
        adb: { timeout_s: 30 },
        engine: { back_fallback: false, max_steps: 50, target_settle_ms: 1500 },
        capture: { backend: 'scrcpy', scrcpy: { max_fps: 30, bit_rate: 8e6, max_size: 0 } },
      },
    });
  });

  it('takes numbers and switches from the environment', async () => {
    vi.stubEnv('STEPS', '7');
    vi.stubEnv('BACK', 'false');
    const { config } = await withConfig('engine:\n  max_steps: ${STEPS}\n  back_fallback: ${BACK}');
    expect(config.engine).toMatchObject({ max_steps: 7, back_fallback: false });
  });

  it.each([
    ['engine:\n  max_step: 1', 'warning', 2, 'Did you mean "max_steps"?'],
    ['app:\n  x: ${PLAYPROOF_UNSET}', 'warning', 2, 'PLAYPROOF_UNSET is not set'],
    ['findings:\n  pcap:\n    enabled: true', 'warning', 3, 'not captured'],
    ['engine:\r  max_steps: x\r', 'error', 2, 'must be a number'],
    ['engine:\n\u00a0 max_steps:\u00a0x', 'error', 2, 'must be a number'],
    ['engine:\n  max_steps: 0', 'error', 2, 'at least 1'],
    ['engine:\n\tmax_steps: 1', 'error', 2, 'Not valid YAML'],
    ['app: &a [*a]', 'error', 1, 'never ends'],
    ['- a', 'error', 1, 'must be an object'],
    [Buffer.from('23c1ecc8a1', 'hex'), 'error', 1, 'Save it again as UTF-8'],
  ])('reports %j', async (text, severity, line, message) => {
    expect((await withConfig(text)).configProblems).toMatchObject([
      { severity, line, message: expect.stringContaining(message) },
    ]);
  });
});
