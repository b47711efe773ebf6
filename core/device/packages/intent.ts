import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import { EXTRA_FLAGS } from '../shell/vocabulary.ts';

export interface Intent {
  kind: 'activity' | 'broadcast';
  package: string;
  /** A class of that package, whole or from its dot. */
  component?: string;
  action?: string;
  data?: string;
  categories: string[];
  extras: { key: string; type: keyof typeof EXTRA_FLAGS; value: string }[];
}

export function intentCommand(intent: Intent): ShellCommand {
  const shape = intent.kind === 'activity' ? shapes.startIntent : shapes.broadcastIntent;
  return shape([
    intent.package,
    intent.component && `${intent.package}/${intent.component}`,
    intent.action,
    intent.data,
    intent.categories.map((category) => [category]),
    intent.extras.map(({ key, type, value }) => [EXTRA_FLAGS[type], key, value]),
  ]);
}
