import { resolve } from 'node:path';
import openInBrowser from 'open';
import { PlayproofError } from '../../../core/base/errors.ts';
import { isFolder } from '../../../core/base/files.ts';
import { didYouMean } from '../../../core/model/suggest.ts';
import { DEFAULT_PORT } from '../../server/server.ts';
import { hasDisplay, openWindow } from '../desktop/open-window.ts';
import { EXIT } from '../exit-codes.ts';
import type { Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';
import { requireBuiltPage, serve } from './serve.ts';

export async function open(given: Invocation, words: string[], verbs: string[]): Promise<number> {
  const project = projectFolder(words, given.flags.project, verbs);
  const invocation = { ...given, flags: { ...given.flags, project } };
  const { terminal } = invocation;
  requireBuiltPage();

  const obstacle = await openWindow(invocation);
  if (obstacle === undefined) {
    terminal.result({ url: null, project });
    return EXIT.ok;
  }
  terminal.warn(`${plain(obstacle)}\nThe same workbench works in a browser.\n`);
  return serve(invocation, { ports: [DEFAULT_PORT, 0], onListening: showInBrowser });
}

/** This is the default verb, so a misspelling of any other arrives here as a folder. */
function projectFolder([word, extra]: string[], flag: string, verbs: string[]): string {
  const folder = resolve(word ?? flag);
  if (isFolder(folder) && extra === undefined) return folder;

  if (isFolder(folder)) {
    const message = `Give one folder, not also "${extra}". Put quotes around a name with spaces.`;
    throw new PlayproofError('bad-argument', message);
  }
  const message =
    word === undefined
      ? `There is no folder ${folder}. Check --project.`
      : `There is no command or folder "${word}".${didYouMean(word, verbs)}\nSee "playproof --help".`;
  throw new PlayproofError('bad-argument', message);
}

/** The address has been printed, so a browser that will not start is no failure. */
async function showInBrowser(url: string): Promise<void> {
  if (hasDisplay() && process.env.BROWSER !== 'none') await openInBrowser(url).catch(() => {});
}
