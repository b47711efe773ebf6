import { z } from 'zod';

export type JsonPath = (string | number)[];

/** Something wrong in a file. An error stops a run; a warning does not. */
export const problemSchema = z.object({
  severity: z.enum(['error', 'warning']),
  code: z.string(),
  file: z.string(),
  line: z.number(),
  column: z.number(),
  /** Such as `nodes["Open shop"].next[0]`. Empty for the file as a whole. */
  path: z.string(),
  node: z.string().nullable(),
  message: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;

/** A problem that knows its place in the data, but not yet in the text. */
export interface Complaint {
  severity: Problem['severity'];
  code: string;
  path: JsonPath;
  message: string;
}

/** A parsed file that can say where each value stands. */
export interface SourceDocument {
  file: string;
  value: unknown;
  /** The place of the value at `path`, or of its nearest ancestor that exists. From 1. */
  locate(path: JsonPath): { line: number; column: number };
}

export function error(code: string, path: JsonPath, message: string): Complaint {
  return { severity: 'error', code, path, message };
}

export function warning(code: string, path: JsonPath, message: string): Complaint {
  return { severity: 'warning', code, path, message };
}

export function isError({ severity }: Complaint | Problem): boolean {
  return severity === 'error';
}

export function under(prefix: JsonPath, complaints: Complaint[]): Complaint[] {
  return complaints.map((complaint) => ({ ...complaint, path: [...prefix, ...complaint.path] }));
}

export function place(document: SourceDocument, complaint: Complaint): Problem {
  const { severity, code, path, message } = complaint;
  const [section, name] = path;
  const node = section === 'nodes' && typeof name === 'string' ? name : null;
  const { file } = document;
  return { severity, code, file, ...document.locate(path), path: formatPath(path), node, message };
}

/** A problem with a file that could not be parsed at all. */
export function fileProblem(
  file: string,
  code: string,
  message: string,
  position = { line: 1, column: 1 },
): Problem {
  return { severity: 'error', code, file, ...position, path: '', node: null, message };
}

export function formatPath(path: JsonPath): string {
  const steps = path.map((step) =>
    typeof step === 'string' && /^[a-z_]\w*$/i.test(step)
      ? `.${step}`
      : `[${JSON.stringify(step)}]`,
  );
  return steps.join('').replace(/^\./, '');
}

export function formatProblem({ file, line, column, severity, node, message }: Problem): string {
  // A recipe's steps are named by their lines, quotes and all.
  const quote = node?.includes('"') ? "'" : '"';
  const subject = node === null ? '' : `node ${quote}${node}${quote}: `;
  return `${file}:${line}:${column}: ${severity}: ${subject}${message}`;
}
