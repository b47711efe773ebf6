import type { CallToolResult, ImageContent } from '@modelcontextprotocol/server';
import { asPlayproofError } from '../../core/base/errors.ts';
import type { Progress } from '../../core/commands/command.ts';
import { toolNamed } from '../../core/commands/tools/sets.ts';
import { isObject } from '../../core/model/json-value.ts';
import { formatProblem } from '../../core/model/problem.ts';

const MOST_WARNINGS = 20;
const LONGEST_ERROR = 20_000;

/** Gathers what a tool reports while it works, and makes its result. */
export class Reply {
  readonly #images: ImageContent[] = [];
  readonly #warnings = new Set<string>();

  constructor(private readonly tool: string) {}

  note(progress: Progress): void {
    if (progress.kind === 'notice') this.#warnings.add(progress.notice.message);
    if (progress.kind === 'warning') this.#warnings.add(formatProblem(progress.problem));
    if (progress.kind !== 'image') return;
    const { bytes, mimeType } = progress;
    const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
    this.#images.push({ type: 'image', data, mimeType });
  }

  success(output: unknown): CallToolResult {
    const value = this.#withWarnings(output);
    if (typeof value === 'string') return { content: [{ type: 'text', text: value }] };
    const text = { type: 'text', text: JSON.stringify(value) } as const;
    // Some clients show the structured content alone where there is any, and lose the image.
    if (this.#images.length > 0) return { content: [text, ...this.#images] };
    return { content: [text], structuredContent: isObject(value) ? value : { result: value } };
  }

  /** An expected failure is an answer, which the agent reads. A bad call is an error. */
  failure(cause: unknown): CallToolResult {
    const { code, message, details } = asPlayproofError(cause);
    if (code === 'dry-run') return this.success({ ok: true, ...details });
    const error = message.slice(0, LONGEST_ERROR);
    const tool = toolNamed(this.tool);
    const isBadCall = !tool || details?.invalid_arguments !== undefined;
    if (isBadCall || code === 'internal' || tool.failure === 'error') {
      return { isError: true, content: [{ type: 'text', text: error }] };
    }
    return this.success({ ...(tool.failure ?? { ok: false }), error, code, ...details });
  }

  #withWarnings(output: unknown): unknown {
    if (this.#warnings.size === 0 || !isObject(output) || toolNamed(this.tool)?.isWhole)
      return output;
    return { warnings: [...this.#warnings].slice(0, MOST_WARNINGS), ...output };
  }
}
