import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { reportOf } from '../../../testing/run-report.ts';
import { configSchema } from '../../model/config.ts';
import { notifierProblems, notify } from './notify.ts';

async function listen(answer = (response) => response.end('{"code":0}')) {
  const posts = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      posts.push({ path: request.url, headers: request.headers, body, json: JSON.parse(body) });
      answer(response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { posts, url: `http://127.0.0.1:${server.address().port}/hook/HIDDEN?key=HIDDEN` };
}

const configOf = (notifiers, rest) => configSchema.parse({ findings: { notifiers }, ...rest });
const runOf = (report) => ({ report, reportPath: '/out/report.json', exportPath: null });
const run = runOf(
  reportOf([
    { severity: 'info', message: 'Noted' },
    { severity: 'warning', message: 'Slow' },
    { severity: 'critical', type: 'crash', message: `Died\r\n${'x'.repeat(200)}` },
    { severity: 'warning', message: 'Odd' },
  ]),
);
const hostile = runOf(
  reportOf([{ message: '<!channel> <at user_id="all"></at> [a](http://b) *c* &' }]),
);

describe('what is posted', () => {
  it('to a webhook is the summary, signed', async () => {
    const { url, posts } = await listen();
    const entry = { type: 'webhook', url: url.replace('//', '//me:p%40ss@'), secret: 'key' };
    expect(await notify(configOf([entry]), { ...run, exportPath: '/a.zip' })).toEqual([]);

    const [{ path, headers, body, json }] = posts;
    expect(json).toEqual({
      task: 'shop',
      device: '127.0.0.1:5555',
      status: 'completed',
      error: null,
      counts: { critical: 1, warning: 2, info: 1 },
      findings: [
        { type: 'crash', severity: 'critical', message: run.report.findings[2].message },
        { type: 'watchdog', severity: 'warning', message: 'Slow' },
        { type: 'watchdog', severity: 'warning', message: 'Odd' },
      ],
      report_path: '/out/report.json',
      export_path: '/a.zip',
    });
    expect(path).toBe('/hook/HIDDEN?key=HIDDEN');
    expect(headers).toMatchObject({
      authorization: `Basic ${btoa('me:p@ss')}`,
      'x-signature-256': `sha256=${createHmac('sha256', 'key').update(body).digest('hex')}`,
    });
  });

  it('to Feishu is short lines, signed', async () => {
    const { url, posts } = await listen();
    await notify(configOf([{ type: 'feishu', url, secret: 'key' }]), run);
    const { msg_type, content, timestamp, sign } = posts[0].json;
    expect(msg_type).toBe('text');
    expect(content.text.split('\n')).toEqual([
      'Playproof run report',
      'Task: shop',
      'Device: 127.0.0.1:5555',
      'Status: completed',
      'Findings: 4 (critical 1, warning 2, info 1)',
      `1. [critical] crash: Died ${'x'.repeat(154)}…`,
      '2. [warning] watchdog: Slow',
      '3. [warning] watchdog: Odd',
      'Report: /out/report.json',
    ]);
    expect(timestamp).toMatch(/^\d{10}$/);
    expect(sign).toBe(createHmac('sha256', `${timestamp}\nkey`).update('').digest('base64'));
  });

  it('to a chat follows the locale, and mentions and links nobody', async () => {
    const { url, posts } = await listen();
    await notify(configOf([{ type: 'feishu', url }], { locale: 'zh' }), hostile);
    await notify(configOf([{ type: 'slack', url }]), hostile);
    const [feishu, slack] = posts.map(({ json }) => json);
    expect(feishu.content.text).toContain('任务：shop');
    expect(feishu.content.text).toContain('＜at user_id="all">＜/at> [a] (http://b)');
    expect(feishu).not.toHaveProperty('sign');
    expect(slack).toMatchObject({ mrkdwn: false, parse: 'none' });
    expect(slack.text).toMatch(/&lt;!channel&gt; &lt;at .* &amp;$/m);
  });
});

it.each([
  [{ min_findings: 4 }, run, 1],
  [{ min_findings: '5' }, run, 0],
  [{ min_severity: 'warning', min_findings: 4 }, run, 0],
  [{ min_severity: 'critical' }, run, 1],
  [{ min_severity: 'critical' }, hostile, 0],
  [{ on_status: 'failed' }, run, 0],
  [{ on_status: null }, run, 1],
  [{}, runOf(reportOf()), 0],
  [
    { min_findings: 0, on_status: ['interrupted'] },
    runOf(reportOf([], { status: 'interrupted' })),
    1,
  ],
])('filters by %j (case %#)', async (filters, sealed, count) => {
  const { url, posts } = await listen();
  await notify(configOf([{ type: 'webhook', url, ...filters }]), sealed);
  expect(posts).toHaveLength(count);
});

it('posts to all at once', async () => {
  const waiting = [];
  const { url } = await listen((response) => {
    if (waiting.push(response) === 2) for (const each of waiting) each.end();
  });
  const entries = ['webhook', 'slack'].map((type) => ({ type, url }));
  expect(await notify(configOf(entries), run)).toEqual([]);
});

it.each([
  ['HTTP 500', (response) => response.writeHead(500).end('HIDDEN')],
  ['a redirect', (response) => response.writeHead(307, { Location: '/HIDDEN' }).end()],
  ['code 19021', (response) => response.end('{"code":19021,"msg":"HIDDEN"}')],
  ['cannot be reached', (response) => response.destroy()],
  ['did not answer in 0.5 s', () => {}],
])('tells of "%s" once, without the path or a secret', async (reason, answer) => {
  const { url, posts } = await listen(answer);
  const entry = { type: 'feishu', url: url.replace('//', '//HIDDEN:HIDDEN@'), secret: 'HIDDEN' };
  const timeout_s = reason.includes('0.5 s') ? 0.5 : 30;
  const notices = await notify(configOf([{ ...entry, timeout_s }]), run);
  expect(notices).toEqual([{ code: 'notify-failed', message: expect.stringContaining(reason) }]);
  expect(notices[0].message).not.toMatch(/HIDDEN|hook/);
  expect(posts.length).toBeLessThan(2);
});

it('skips invalid entries, and complains without quoting them', async () => {
  const { url, posts } = await listen();
  const config = configOf([
    url,
    { type: url, url: 'ftp://HIDDEN' },
    { type: 'slack', url, on_status: 'HIDDEN' },
    { type: 'webhook', url, secrt: 'HIDDEN', comment: 'Fine' },
  ]);
  expect(notifierProblems(config)).toEqual([
    'findings.notifiers[0] is skipped: it must have a "type" and a "url".',
    expect.stringMatching(/\[1] is skipped: "type" must be one of .*; "url" must be an address/),
    expect.stringMatching(/\[2] is skipped: "on_status" must be/),
    'findings.notifiers[3] has a key with no meaning. Did you mean "secret"?',
  ]);
  expect(notifierProblems(config).join()).not.toContain('HIDDEN');
  expect(await notify(config, run)).toEqual([]);
  expect(posts).toHaveLength(1);
});
