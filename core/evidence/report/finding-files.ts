import { evidenceSchema, type Finding } from '../../model/finding.ts';
import { hrefOf, isRunFilePath } from './file-paths.ts';
import { clipLine } from './format.ts';
import { type Markup, markup } from './markup.ts';
import type { Page } from './parts.ts';

const LINKED_KINDS = evidenceSchema.keyof().exclude(['history']).options;

type Kind = (typeof LINKED_KINDS)[number];

function pathsOf({ evidence }: Finding, kind: Kind): string[] {
  return [evidence[kind] ?? []].flat();
}

export function linkedFiles(finding: Finding): string[] {
  return LINKED_KINDS.flatMap((kind) => pathsOf(finding, kind));
}

export function fileLinks(finding: Finding, { assets, words }: Page): Markup[] {
  return LINKED_KINDS.flatMap((kind) =>
    pathsOf(finding, kind)
      .filter((path) => assets.has(path))
      .map((path, index, all) => {
        const number = all.length > 1 && ` ${index + 1}`;
        return markup`<a class="file" href="${hrefOf(path)}">${words.fileKinds[kind]}${number}</a> `;
      }),
  );
}

/** What the recorder said about each file, and which have gone since. */
export function fileNotes(finding: Finding, { assets, words }: Page): Markup[] {
  const hasVideo = pathsOf(finding, 'video').some((path) => assets.has(path));
  return evidenceSchema.keyof().options.flatMap((kind) => {
    const lost = (kind === 'history' ? [] : pathsOf(finding, kind))
      .filter((path) => (kind === 'screenshot' ? !assets.frame(path) : !assets.has(path)))
      .map((path) => words.fileMissing(isRunFilePath(path) ? path : words.fileKinds[kind]));
    // Why there is no video is said where the video would be.
    const note = kind === 'video' && !hasVideo ? undefined : finding.evidence_notes?.[kind];
    return [...(note ? [note] : []), ...lost].map(
      (text) => markup`<p class="faint"><b>${words.fileKinds[kind]}:</b> ${clipLine(text)}</p>`,
    );
  });
}
