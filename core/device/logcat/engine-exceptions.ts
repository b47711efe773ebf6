import type { LogEntry } from './log-line.ts';

interface Engine {
  tag: RegExp;
  /** The line that announces an exception. Its group, if it has one, is the cause. */
  opens: RegExp;
}

/** Game engines catch their scripts' errors, log them and carry on. */
const ENGINES: Engine[] = [
  { tag: /^Unity$/, opens: /^[\w.]*Exception(?::|$)/ },
  { tag: /^godot$/, opens: /^(?:USER )?SCRIPT ERROR: (.+)/ },
  { tag: /^(?:jswrapper|Cocos)$/, opens: /\bERROR: Uncaught (.+)/ },
  { tag: /^cocos2d-x/, opens: /\bLUA ERROR\]?:? (.+)/ },
  { tag: /^UE4?$/, opens: /\b((?:Ensure condition|Assertion) failed: .+)/ },
  { tag: /^flutter$/, opens: /\bUnhandled Exception: (.+)/ },
];

/** Unity looks for Play Asset Delivery at every start, and logs it where a game has none. */
const HARMLESS = /ClassNotFoundException.*\bcom\.google\.android\.play\.core\./;

/** What went wrong, where the entry is the first line of an engine's exception. */
export function exceptionIn({ tag, level, message }: LogEntry): string | undefined {
  const engine = ENGINES.find((each) => each.tag.test(tag));
  // Only an error counts, except from the engines that log everything as debug.
  if (!engine || (level !== 'E' && !/^(?:cocos2d-x|UE)/.test(tag))) return undefined;
  const match = engine.opens.exec(message);
  return match && !HARMLESS.test(message) ? (match[1] ?? message).trim() : undefined;
}
