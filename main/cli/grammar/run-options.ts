import { Option } from 'commander';

// For the verbs that play something.

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function failOn(): Option {
  return new Option('--fail-on <severity>', 'the least severity of finding that exits with 1')
    .choices(['info', 'warning', 'error', 'critical', 'none'])
    .default('error');
}
