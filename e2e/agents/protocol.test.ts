import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import sharp from 'sharp';
import { describe, expect, it, onTestFinished } from 'vitest';
import { installedPath } from '../../core/base/installation.ts';
import { httpAgent, stdioAgent } from '../../testing/agent.ts';
import { GAME, rig } from '../../testing/agent-rig.ts';
import { isolatedEnvironment } from '../../testing/cli.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { see, taskOf } from '../../testing/task-parts.ts';

/** Prompts that were written for AutoPlayQA call these. */
const INHERITED = `list_devices connect_device disconnect_device enable_wireless pair_device
  screenshot screenshot_marked ui_dump ocr find_text find_template list_templates capture_template
  detect_objects list_yolo_classes classify_scene click click_index swipe input_text press_key
  start_monitor get_new_frames stop_monitor record_actions_start record_actions_stop calibrate_touch
  record_gestures_start record_gestures_stop get_task_schema list_tasks list_suites
  list_custom_actions list_includes get_task get_step_labels validate_task lint_saved_task save_task
  renumber_task save_suite run_task start_task run_suite get_run_status stop_run clear_replay_cache`.split(
  /\s+/,
);

const WAITING = {
  'task_definitions/waiting.json': taskOf({ A: see('Never', { timeout_ms: 50_000 }) }),
};

describe('what an agent is offered', () => {
  it('has each inherited tool, with short words and annotations', async () => {
    const { client } = await stdioAgent(['--project', scratchFolder()]);
    const { tools } = await client.listTools();
    const named = Object.fromEntries(tools.map((tool) => [tool.name, tool]));

    expect(Object.keys(named)).toEqual(expect.arrayContaining(INHERITED));
    expect(tools.filter(({ description }) => description.length > 250)).toEqual([]);
    expect(named.ocr.annotations).toMatchObject({ readOnlyHint: true });
    expect(named.click.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: false });
    expect(named.clear_app.annotations).toMatchObject({ destructiveHint: true });
  });

  it('has prompts that name only tools that exist', async () => {
    const { client } = await stdioAgent(['--project', scratchFolder()]);
    const known = (await client.listTools()).tools.map(({ name }) => name);
    const { prompts } = await client.listPrompts();
    expect(prompts).toHaveLength(3);
    for (const { name } of prompts) {
      const given = { package: GAME, goal: 'buy a potion' };
      const { messages } = await client.getPrompt({ name, arguments: given });
      const mentioned = messages[0].content.text.match(/\b[a-z]+(_[a-z]+)+\b/g);
      expect([...known, 'semantic_key']).toEqual(expect.arrayContaining(mentioned));
    }
    await expect(client.getPrompt({ name: 'explore' })).rejects.toThrow('needs "package"');
  });

  it('lacks a set that config.yaml switches off, and all that is no tool', async () => {
    const project = scratchFolder({ 'config.yaml': { mcp: { disabled_sets: ['actions'] } } });
    const agent = await stdioAgent(['--project', project]);
    const { tools } = await agent.client.listTools();

    expect(tools.map(({ name }) => name)).not.toContain('click');
    expect(await agent.call('click', { x: 1, y: 1 })).toMatchObject({ ok: false, code: 'refused' });
    await expect(agent.call('device.tap', { x: 1, y: 1 })).rejects.toThrow('There is no tool');
    await expect(agent.call('ocr', { rio: [] })).rejects.toThrow(/rio.*roi/);
  });
});

describe('cancelling run_task stops its run', () => {
  it.each([
    ['stdio', true],
    ['http', true],
    ['http', false],
  ])('over %s, with the older handshake: %s', async (transport, isLegacy) => {
    const made = await rig({ transport, files: WAITING });
    const agent = made.url ? await httpAgent(made.url, { isLegacy }) : made.agent;
    const cancel = new AbortController();
    let run_id;
    const onprogress = ({ message }) => {
      run_id ??= /as run (\S+)/.exec(message)?.[1];
      cancel.abort();
    };
    const running = agent.call(
      'run_task',
      { name: 'waiting' },
      { signal: cancel.signal, onprogress },
    );
    await expect(running).rejects.toThrow(/abort/i);

    const status = await agent.call('get_run_status', { run_id, wait_s: 20 });
    expect(status).toMatchObject({ status: 'stopped' });
  });
});

describe('what goes wrong with similar servers', () => {
  it('a screenshot of noise at 1440x3200 stays under 1 MB', async () => {
    const noise = { type: 'gaussian', mean: 128, sigma: 80 };
    const create = { width: 1440, height: 3200, channels: 3, background: '#000', noise };
    const folder = scratchFolder({
      'noise.png': await sharp({ create }).png({ compressionLevel: 0 }).toBuffer(),
      'replay.json': { frame_ms: 100, stages: [{ frames: ['noise.png'] }] },
    });
    const { agent } = await rig({ sim: `replay=${folder}/replay.json` });

    for (const full_resolution of [false, true]) {
      const result = await agent.raw('screenshot', { full_resolution });
      expect(result.content.map(({ type }) => type)).toEqual(['text', 'image']);
      expect(JSON.stringify(result).length).toBeLessThan(1_000_000);
    }
  });

  it('the middle of a shrunken screenshot is tapped in the middle', async () => {
    const { agent, inputs } = await rig({ sim: 'size=1440x3040,start=launcher' });
    const { content } = await agent.raw('screenshot');
    const { image_width, image_height, scale, coordinates } = JSON.parse(content[0].text);
    const image = await sharp(Buffer.from(content[1].data, 'base64')).metadata();
    expect([image.width, image.height]).toEqual([image_width, image_height]);
    expect(image_width).toBeLessThan(1440);
    expect(coordinates).toMatch(/device pixels, of 1440.3040.*Divide/);

    const [x, y] = [image_width, image_height].map((side) => Math.round(side / 2 / scale));
    await agent.call('click', { x, y });
    await expect.poll(inputs).toMatchObject([{ kind: 'tap', x: 720, y: 1520 }]);
  });

  it('only the protocol reaches stdout, with verbose logs, OCR and a plug-in that prints', async () => {
    const project = scratchFolder({
      'config.yaml': { app: { log_level: 'DEBUG' }, debug: { enabled: true } },
      'plugins/noisy.ts':
        "console.log('loading'); process.stdout.write('more\\n'); export default () => {};",
      'task_definitions/terms.json': taskOf({ A: see('Terms of Service') }),
    });
    const args = ['mcp', '--project', project, '--device', 'sim', '--trust'];
    const child = spawn(process.execPath, [installedPath('bin', 'playproof.js'), ...args], {
      env: isolatedEnvironment({ env: { PLAYPROOF_DEBUG: '1' } }),
    });
    onTestFinished(() => void child.kill());
    const send = (message) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const clientInfo = { name: 'test', version: '1' };
    const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo };
    send({ id: 1, method: 'initialize', params });
    send({ method: 'notifications/initialized' });
    send({
      id: 2,
      method: 'tools/call',
      params: { name: 'run_task', arguments: { name: 'terms' } },
    });

    const exit = once(child, 'exit');
    const messages = [];
    for await (const line of createInterface(child.stdout)) {
      messages.push(JSON.parse(line));
      if (messages.at(-1).id === 2) child.stdin.end();
    }
    expect(messages.map(({ id }) => id)).toEqual([1, 2]);
    expect(messages[1].result.structuredContent).toMatchObject({ status: 'completed' });
    expect(await exit).toEqual([0, null]);
  });
});
