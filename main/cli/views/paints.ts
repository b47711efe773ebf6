import type { Severity } from '../../../core/model/finding.ts';
import type { Tone } from '../../../core/model/suite/suite-verdict.ts';
import type { Colors } from '../terminal.ts';

export function inTone({ green, yellow, red }: Colors, tone: Tone, text: string): string {
  return { good: green, mixed: yellow, bad: red }[tone](text);
}

export function inSeverity(
  { blue, yellow, red }: Colors,
  severity: Severity,
  text: string,
): string {
  return { info: blue, warning: yellow, error: red, critical: red }[severity](text);
}
