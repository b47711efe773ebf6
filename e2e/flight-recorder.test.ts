import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { GAME, startSimulator } from '../simulator/testing/running-simulator.ts';
import { playproof, runArguments, startCli } from '../testing/cli.ts';
import { canReceiveReports, expectFilmed, receiveReport } from '../testing/received-report.ts';
import { filesUnder, scratchFolder } from '../testing/scratch.ts';
import { act, see, taskOf } from '../testing/task-parts.ts';
import { probe } from '../testing/video-file.ts';

const pause = (duration_ms, more) => act('wait', { duration_ms }, more);
const NEVER = see('Never', { timeout_ms: 0 });
const failingAfter = (ms) =>
  taskOf({ Wait: pause(ms, { next: ['Never'] }), Never: NEVER }, { back_fallback: false });

/** Starts a run that is exported, and whose video goes on for a second after a finding. */
function startRun(task, device, { findings, ...config } = {}, ...flags) {
  const settings = { ...config, findings: { video_after_s: 1, ...findings } };
  const args = [...runArguments(task, settings), '--export', scratchFolder(), ...flags];
  return typeof device === 'string'
    ? startCli([...args, '--device', device])
    : startCli(args, { adbPort: device.serverPort });
}

async function localHook(status) {
  const posts = [];
  const server = createServer((request, response) => {
    void readJson(request).then((post) => {
      posts.push(post);
      response.writeHead(status).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { posts, url: `http://127.0.0.1:${server.address().port}/hook/secret-path` };
}

describe.skipIf(!canReceiveReports)('a report that was sent on', () => {
  it('has all its evidence for a failure 5 s in, and no path of the sender', async () => {
    const { json } = await startRun(failingAfter(5000), 'sim').exit;
    const received = await receiveReport(json);
    const { folder, report, page } = received;
    const [finding] = report.findings;
    await expectFilmed(received, finding);
    expect(finding.video_spans[0][0]).toBeLessThan(-4.5);

    const evidence = (kind) => readFileSync(join(folder, finding.evidence[kind]), 'utf8');
    expect(evidence('ui_dump')).toContain('<hierarchy');
    expect(evidence('logcat')).toContain('screen: agreement');
    expect(JSON.parse(evidence('timeline')).events[0]).toMatchObject({ node: 'Wait' });

    const links = await page.$$eval('a[href]:not([href^="#"])', (all) => all.map((a) => a.href));
    expect(links.length).toBeGreaterThan(4);
    expect(links.filter((link) => !existsSync(new URL(link)))).toEqual([]);
    const sendersFolder = dirname(json.report.run_dir);
    for (const file of filesUnder(folder, /\.(html|jsonl?|log)$/))
      expect(readFileSync(file, 'utf8')).not.toContain(sendersFolder);
  });

  it('plays on a screen that never moved', async () => {
    const received = await receiveReport(
      (await startRun(failingAfter(2000), 'sim:start=launcher').exit).json,
    );
    const [finding] = received.report.findings;
    await expectFilmed(received, finding);
    expect(probe(join(received.folder, finding.evidence.video[0])).seconds).toBeGreaterThan(2.5);
  });

  it('has a video for each side of a rotation', async () => {
    const phone = await startSimulator();
    const task = taskOf(
      {
        Upright: see('Terms of Service', { next: ['Turning'] }),
        Turning: pause(1500, { next: ['Never'] }),
        Never: NEVER,
      },
      { back_fallback: false },
    );
    const run = startRun(task, phone);
    await run.said(/Upright/);
    await phone.process.order({ do: 'rotate', rotation: 1 });

    const received = await receiveReport((await run.exit).json);
    const [finding] = received.report.findings;
    expect(finding.evidence.video.map((file) => probe(join(received.folder, file)))).toMatchObject([
      { width: 720, height: 1280 },
      { width: 1280, height: 720 },
    ]);
    await expectFilmed(received, finding);
  });

  it('has its video from screenrecord where there is no stream', async () => {
    const run = startRun(failingAfter(3000), 'sim', { capture: { backend: 'screencap' } });
    const received = await receiveReport((await run.exit).json);
    const [finding] = received.report.findings;
    expect(finding.video_spans[0][0]).toBeLessThan(-2);
    await expectFilmed(received, finding);
  });

  it('says why there is no video, and shows no player, where the recorder gives nothing', async () => {
    const config = { capture: { backend: 'screencap' } };
    const run = startRun(failingAfter(1500), 'sim:faults=empty-recording', config);
    const { page, folder, report } = await receiveReport((await run.exit).json);
    expect(report.findings).toMatchObject([
      { evidence: { screenshot: '01_task_failure.png', logcat: '01_task_failure_logcat.log' } },
    ]);
    expect(await page.textContent('#finding-1')).toMatch(/No video\..*screenrecord failed/s);
    expect(await page.locator('video').count()).toBe(0);
    expect(filesUnder(folder, /\.mp4$/)).toEqual([]);
  });

  it('shows a finding that the run recovered from in every summary', async () => {
    const [hook, broken] = [await localHook(200), await localHook(500)];
    const notifiers = [hook, broken].map(({ url }) => ({ type: 'webhook', url }));
    const task = taskOf(
      { Start: see('Never'), Recovered: act('none') },
      { watchdogs: [{ type: 'ocr', expected: 'Terms of Service', skip_to: 'Recovered' }] },
    );
    const junit = join(scratchFolder(), 'junit.xml');
    const run = await startRun(task, 'sim', { findings: { notifiers } }, '--junit', junit).exit;

    const verdict = 'Completed, with 1 finding (1 error)';
    expect(run.json).toMatchObject({ status: 'completed', notices: [{ code: 'notify-failed' }] });
    expect(run.code).toBe(1);
    expect(run.stderr).toContain(verdict);
    expect(run.stderr).not.toContain('secret-path');
    expect(readFileSync(junit, 'utf8')).toContain('failures="1"');
    expect(hook.posts).toMatchObject([
      { counts: { error: 1 }, export_path: run.json.report.export_path },
    ]);
    expect(await (await receiveReport(run.json)).page.textContent('h1')).toBe(verdict);
  });
});

it('records a crash that follows the last tap, with its log', async () => {
  const phone = await startSimulator();
  const last = act('click', { x: 10, y: 10 }, { post_delay_ms: 300 });
  const run = startRun(taskOf({ Last: last }, { package: GAME }), phone);
  const pid = (await phone.shell(`pidof ${GAME}`)).trim();
  const line = `F libc    : Fatal signal 11 (SIGSEGV), code 1, fault addr 0x0 in tid ${pid} (UnityMain), pid ${pid} (${GAME})`;
  const now = (await phone.shell('date +%s.%N')).trim().replace(/(\.\d{3})\d*/, '$1');
  await phone.process.inputs(1);
  const entry = `${Number(now) + 60} ${pid} ${pid} ${line}\n`;
  await phone.process.order({ do: 'log', base64: Buffer.from(entry).toString('base64') });

  const { json, code } = await run.exit;
  expect(json).toMatchObject({
    status: 'completed',
    findings: [{ type: 'native_crash', severity: 'critical', node: 'Last' }],
  });
  expect(readFileSync(json.findings[0].evidence.logcat, 'utf8')).toContain('Fatal signal 11');
  expect(code).toBe(1);
});

it("keeps a secret parameter out of the game's log", async () => {
  const odd = see('Terms of Service', { finding: 'Odd' });
  const task = taskOf({ Odd: odd }, { params: { password: 'agreement' } });
  const { json } = await startRun(task, 'sim').exit;
  expect(readFileSync(json.findings[0].evidence.logcat, 'utf8')).toContain('screen: ***');
});

describe('a run that is killed', () => {
  async function killedRun() {
    const phone = await startSimulator('start=launcher');
    const out = scratchFolder();
    const task = taskOf({ Odd: pause(60_000, { finding: 'Seen before the kill' }) });
    const run = startRun(task, phone, {}, '--out', out);
    const file = await vi.waitFor(
      () => {
        const [trace] = filesUnder(out, /^trace\.jsonl$/);
        expect(readFileSync(trace, 'utf8')).toContain('"screenshot":');
        return trace;
      },
      { timeout: 30_000 },
    );
    run.child.kill('SIGKILL');
    await run.exit;
    return { phone, out, folder: dirname(file) };
  }

  function expectInterrupted(folder) {
    expect(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'))).toMatchObject({
      status: 'interrupted',
      findings: [{ message: 'Seen before the kill', evidence: { screenshot: expect.any(String) } }],
    });
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toMatch(/<h1>Interrupted/);
  }

  it('is reported by the next start', async () => {
    const { phone, out, folder } = await killedRun();
    const { posts, url } = await localHook(200);
    const config = {
      findings: { notifiers: [{ type: 'webhook', url, on_status: 'interrupted' }] },
    };
    const next = await startRun(taskOf({ Nothing: act('none') }), phone, config, '--out', out).exit;
    expect(posts).toMatchObject([{ status: 'interrupted' }]);
    expect(next.stderr).toContain('had no report. It has one now');
    expectInterrupted(folder);
    const lines = readFileSync(join(out, 'runs.jsonl'), 'utf8').trim().split('\n');
    expect(lines).toHaveLength(2);
    expect(new Set(lines.map((line) => JSON.parse(line).status))).toEqual(
      new Set(['completed', 'interrupted']),
    );
  });

  it('is reported by "playproof report"', async () => {
    const { folder } = await killedRun();
    expect((await playproof(['report', folder])).code).toBe(0);
    expectInterrupted(folder);
  });
});
