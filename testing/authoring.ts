import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import type { Call } from '../core/commands/command.ts';
import { invoke } from '../core/commands/gate.ts';
import type { CommandName, InputOf, OutputOf } from '../core/commands/table.ts';
import { Workspace } from '../core/commands/workspace.ts';
import { ReportFold } from '../core/evidence/fold-report.ts';
import type { Severity } from '../core/model/finding.ts';
import type { RunReport } from '../core/model/run-result.ts';
import { scratchFolder } from './scratch.ts';
import type { Files } from './write-files.ts';

export interface OpenProject {
  root: string;
  workspace: Workspace;
  call: <Name extends CommandName>(
    name: Name,
    input: InputOf<Name>,
    options?: Partial<Call>,
  ) => Promise<OutputOf<Name>>;
  /** A file's text, by its path in the project. */
  text: (path: string) => string;
}

/** A project that lasts for one test, and its commands. */
export async function scratchProject(files: Files = {}): Promise<OpenProject> {
  const root = scratchFolder(files);
  const workspace = await Workspace.open({ project: root });
  onTestFinished(() => workspace.close());
  const defaults = { workspace, signal: new AbortController().signal, report: () => {} };
  return {
    root,
    workspace,
    call: (name, input, options) => invoke(name, input, { ...defaults, ...options }),
    text: (path) => readFileSync(join(root, path), 'utf8'),
  };
}

/** A valid task of one node, "A", with a comment. */
export function taskText(recognition: object = { type: 'always' }, comment = 'a task'): string {
  const node = JSON.stringify({ recognition, action: { type: 'none' } });
  return `{\n  // ${comment}\n  "entry": "A",\n  "nodes": {\n    "A": ${node}\n  }\n}\n`;
}

/** A PNG 24 pixels wide and 16 high. With a `step` of 0 it is one flat colour. */
export function stripedPng(step = 37): Promise<Buffer<ArrayBuffer>> {
  const data = Buffer.from(Array.from({ length: 24 * 16 * 3 }, (_, at) => (at * step) % 256));
  const image = sharp(data, { raw: { width: 24, height: 16, channels: 3 } });
  return image
    .png()
    .toBuffer()
    .then((png) => Buffer.from(png));
}

/** The `report.json` of a completed run, with one finding if a severity is given. */
export function storedReport(fields: Partial<RunReport>, severity?: Severity): RunReport {
  const time = '2026-01-02T08:00:00+00:00';
  const fold = new ReportFold();
  if (severity) {
    const finding = { seq: 1, severity, node: null, message: 'Seen', time, evidence: {} };
    fold.add({ event: 'finding', finding: { ...finding, type: 'watchdog' }, t: 0, time });
  }
  const times = { started_at: time, finished_at: time };
  return { ...fold.report(), ...times, status: 'completed', device: 'pixel', ...fields };
}
