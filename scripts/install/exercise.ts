import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { runResultSchema } from '../../core/model/run-result.ts';
import { withoutUnset } from '../../testing/environment.ts';

/** Runs a program to its end, and returns its output. It throws unless that ends with 0. */
export function run(cwd: string, program: string, args: string[], env = process.env): string {
  const { status, stdout, stderr } = spawn.sync(program, args, { cwd, env, encoding: 'utf8' });
  assert.equal(status, 0, `${program} ${args.join(' ')} failed in ${cwd}:\n${stdout}\n${stderr}`);
  return stdout;
}

export function megabytesIn(folder: string): number {
  const sizes = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => statSync(join(entry.parentPath, entry.name)).size);
  return Math.round(sizes.reduce((a, b) => a + b, 0) / 1e6);
}

/** Cut off from this user's own settings, and from npm's variables of the checkout. */
export function strangersEnvironment(folder: string): Record<string, string> {
  const settings = join(folder, 'settings.json');
  writeFileSync(settings, JSON.stringify({ download_scrcpy_server: false }));
  const own = Object.entries(withoutUnset(process.env)).filter(
    ([name]) => !/^npm_(?!config_registry)/i.test(name),
  );
  return { ...Object.fromEntries(own), PLAYPROOF_SETTINGS: settings };
}

/** Uses an installed `playproof` as a newcomer would. Returns the project that it has made. */
export async function exercise(folder: string, playproof: string): Promise<string> {
  const project = join(folder, 'tests');
  mkdirSync(project);
  const env = strangersEnvironment(folder);
  run(project, playproof, ['init'], env);

  // With a finding, a run needs the decoder, both vision workers, and the one that writes video.
  const flags = ['--device', 'sim:bugs=script-exception', '--fail-on', 'none', '--json'];
  const result = runResultSchema.parse(
    JSON.parse(run(project, playproof, ['run', 'smoke', ...flags], env)),
  );
  const [video] = result.findings[0]?.evidence.video ?? [];
  assert.deepEqual(result.notices, []);
  assert.ok(
    video && existsSync(resolve(result.report.run_dir, video)),
    'The finding has no video.',
  );
  console.log(`init, run smoke: ${result.steps.length} steps, and a finding with its video`);

  await checkServe(project, playproof, env);
  await checkMcp(project, playproof, env);
  return project;
}

async function checkServe(cwd: string, playproof: string, env: NodeJS.ProcessEnv): Promise<void> {
  const server = spawn(playproof, ['serve', '--port', '0'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    let url = '';
    for await (const line of createInterface(server.stdout ?? process.stdin)) {
      url = /http:\S+/.exec(line)?.[0] ?? '';
      if (url) break;
    }
    const admitted = await fetch(url, { redirect: 'manual' });
    const headers = {
      cookie: admitted.headers
        .getSetCookie()
        .map((each) => each.split(';')[0])
        .join('; '),
    };
    const page = await (await fetch(new URL('/', url), { headers })).text();
    const script = /src="([^"]+\.js)"/.exec(page)?.[1];
    assert.ok(script, `The page has no script:\n${page}`);
    assert.equal((await fetch(new URL(script, url), { headers })).status, 200);
    console.log('serve: the page and its script');
  } finally {
    // On Windows the program is a batch file, and killing that would leave the server running.
    if (process.platform === 'win32')
      run(cwd, 'taskkill', ['/pid', String(server.pid), '/t', '/f']);
    else server.kill();
    await once(server, 'exit');
  }
}

async function checkMcp(cwd: string, command: string, env: Record<string, string>): Promise<void> {
  const client = new Client({ name: 'check-install', version: '1' });
  await client.connect(
    new StdioClientTransport({ command, args: ['mcp', '--device', 'sim'], cwd, env }),
  );
  try {
    const { tools } = await client.listTools();
    const shot = await client.callTool({ name: 'screenshot_marked', arguments: {} });
    assert.ok(
      shot.content.some(({ type }) => type === 'image'),
      JSON.stringify(shot).slice(0, 500),
    );
    console.log(`mcp: ${tools.length} tools, and a marked screenshot`);
  } finally {
    await client.close();
  }
}
