import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { Workspace } from '../core/commands/workspace.ts';
import { suiteFileSchema } from '../core/model/suite/suite.ts';
import { readConfig } from '../core/project/config-file.ts';
import { readUserSettings } from '../core/project/user-settings.ts';
import { assemble, NODE } from '../testing/assembly.ts';
import { scratchFolder } from '../testing/scratch.ts';

const PAGES = [
  'README.md',
  ...readdirSync(installedPath('docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

function tokensOf(page, type) {
  const found = [];
  void marked.walkTokens(marked.lexer(readFileSync(installedPath(page), 'utf8')), (token) => {
    if (token.type === type) found.push({ page, ...token });
  });
  return found;
}

it('has no link to a page or a heading that is not there, and no page that the README leaves out', () => {
  const anchorOf = ({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const isSound = ({ page, href }) => {
    const [path, anchor] = href.split('#');
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(installedPath(target))) return false;
    return !anchor || tokensOf(target, 'heading').map(anchorOf).includes(anchor);
  };
  const links = PAGES.flatMap((page) => [...tokensOf(page, 'link'), ...tokensOf(page, 'image')]);
  const broken = links.filter((link) => !/^\w+:/.test(link.href) && !isSound(link));
  expect(broken.map(({ page, href }) => `${page}: ${href}`)).toEqual([]);

  const listed = tokensOf('README.md', 'link').map(({ href }) => join(href));
  expect(PAGES.slice(1).filter((page) => !listed.includes(page))).toEqual([]);
});

/** An `each` of no rows would pass. */
function some(rows) {
  if (rows.length === 0) throw new Error('The manual has no example of a kind that it had.');
  return rows;
}

describe("the manual's examples", () => {
  const blocks = PAGES.flatMap((page) => tokensOf(page, 'code'));
  /** Those that are one whole object, with a key that only this kind of file has. */
  const objectsWith = (keys) =>
    some(
      blocks
        .filter(
          ({ lang, text }) => lang === 'json' && /^\{[^]*\}$/.test(text) && !/\}\n\{/.test(text),
        )
        .map(({ page, text }) => [page, JSON.parse(text)])
        .filter(([, value]) => keys.some((key) => key in value)),
    );

  const TASK_KEYS = ['entry', 'watchdogs', 'budgets', 'text_sweep'];
  it.each(objectsWith(TASK_KEYS))('of a task load, in %s', (_, example) => {
    // An example of a few fields gets the nodes that it names.
    const named = ['Start', ...(example.watchdogs ?? []).flatMap(({ skip_to }) => skip_to ?? [])];
    const rest = { entry: 'Start', nodes: Object.fromEntries(named.map((name) => [name, NODE])) };
    const { problems } = assemble({ ...rest, ...example });
    expect(
      problems.filter(({ code, severity }) => severity === 'error' || code === 'unknown-key'),
    ).toEqual([]);
  });

  it.each(objectsWith(['cases']))('of a suite load, in %s', (_, example) => {
    expect(suiteFileSchema.safeParse(example).error).toBeUndefined();
  });

  it.each(objectsWith(['adb_servers', 'apk_folder']))(
    'of settings load, in %s',
    async (_, example) => {
      const file = join(scratchFolder({ 'settings.json': example }), 'settings.json');
      await expect(readUserSettings({ PLAYPROOF_SETTINGS: file })).resolves.toHaveProperty('adb');
    },
  );

  const recipes = blocks.filter(({ lang, text }) => !lang && /^(launch|tap) /m.test(text));
  it.each(some(recipes))('of a recipe load, in $page', async ({ text }) => {
    const workspace = await Workspace.open({ project: scratchFolder() });
    const { problems } = await workspace.tasks.loadText('example.recipe', text);
    await workspace.close();
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('of a config names no app, so that a plain copy excuses no crash and refuses no game', async () => {
    const { config } = await readConfig(installedPath('config.yaml.example'));
    expect(JSON.stringify(config)).not.toContain('com.example');
  });

  const configs = blocks.filter(({ lang, text }) => lang === 'yaml' && !/^jobs:/m.test(text));
  const example = {
    page: 'config.yaml.example',
    text: readFileSync(installedPath('config.yaml.example')),
  };
  it.each([...some(configs), example])('of a config load, in $page', async ({ text }) => {
    const file = join(scratchFolder({ 'config.yaml': text }), 'config.yaml');
    const { problems } = await readConfig(file);
    expect(problems.filter(({ code }) => code !== 'unset-variable')).toEqual([]);
  });
});
