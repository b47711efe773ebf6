import { homedir } from 'node:os';
import { basename, dirname, resolve, sep } from 'node:path';
import type { Finding } from '../../model/finding.ts';
import type { RunReport } from '../../model/run-result.ts';

const ABSOLUTE_FOLDERS = /(?<=^|[\s"'(])(?:[a-z]:|\\)?(?:[\\/][^\s\\/"']+)+(?=[\\/])/gi;

/**
 * Playproof's own messages name files on this computer, which a page that is sent on must not.
 * What the phone said is left alone: its paths are part of the evidence.
 */
export function withoutHostPaths(report: RunReport, folder: string): RunReport {
  const hide = hostPathHider(folder);
  const hideInFinding = (finding: Finding): Finding => {
    const notes = Object.entries(finding.evidence_notes ?? {});
    return {
      ...finding,
      message: finding.type === 'task_failure' ? hide(finding.message) : finding.message,
      evidence_notes: Object.fromEntries(notes.map(([kind, note]) => [kind, hide(note)])),
    };
  };
  return {
    ...report,
    error: report.error && hide(report.error),
    findings: report.findings.map(hideInFinding),
    notices: report.notices.map((notice) => ({ ...notice, message: hide(notice.message) })),
  };
}

export function hostPathHider(folder: string): (text: string) => string {
  // Only a known folder can be told from the words around it when its name has spaces.
  const known = [resolve(folder), process.cwd(), homedir()].flatMap(withParents);
  known.sort((a, b) => b.length - a.length);
  return (text) =>
    known
      .reduce((rest, path) => rest.replaceAll(path + sep, `…${sep}`), text)
      .replace(ABSOLUTE_FOLDERS, '…');
}

/** A top folder such as `/data` may also be the phone's, so it counts only if its name has a space. */
function withParents(path: string): string[] {
  const parent = dirname(path);
  if (parent !== dirname(parent)) return [path, ...withParents(parent)];
  return /\s/.test(basename(path)) ? [path] : [];
}
