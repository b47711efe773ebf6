import type { Intent } from '../../apps/app.ts';
import { illegalArgument, serviceException } from '../command.ts';

const WHOLE = /^-?\d+$/;
const EXTRAS = new Map([
  ['--es', /^/],
  ['--ez', /^(true|false|t|f|-?\d+)$/i],
  ['--ei', WHOLE],
  ['--el', WHOLE],
  ['--ef', /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i],
]);

export interface IntentArguments extends Intent {
  component?: string;
  packageName?: string;
  /** Those of the verb's own, such as `-W`. */
  switches: string[];
}

/** As in `am`, an option takes the next words whatever they look like. */
export function parseIntent(verb: string, args: string[], switches: string[]): IntentArguments {
  const intent: IntentArguments = { categories: [], extras: [], switches: [] };
  const rest = [...args];
  for (let option = rest.shift(); option !== undefined; option = rest.shift()) {
    const next = (): string => {
      const word = rest.shift();
      if (word === undefined) throw illegalArgument(verb, `Argument expected after "${option}"`);
      return word;
    };
    const extra = EXTRAS.get(option);
    if (extra) {
      const [key, value] = [next(), next()];
      if (!extra.test(value)) {
        const exception = `java.lang.NumberFormatException: For input string: "${value}"`;
        throw serviceException(verb, exception);
      }
      intent.extras.push([key, value]);
    } else if (switches.includes(option)) intent.switches.push(option);
    else if (option === '-n') intent.component = next();
    else if (option === '-p') intent.packageName = next();
    else if (option === '-a') intent.action = next();
    else if (option === '-d') intent.data = next();
    else if (option === '-c') intent.categories.push(next());
    else if (option === '-f' || option === '--user') next();
    else if (option.startsWith('-')) throw illegalArgument(verb, `Unknown option: ${option}`);
    else intent.component = option;
  }
  const { component, packageName, action, data } = intent;
  if (component !== undefined && !/^[^/]+\/./.test(component)) {
    throw illegalArgument(verb, `Bad component name: ${component}`);
  }
  if (component ?? packageName ?? action ?? data) return intent;
  throw illegalArgument(verb, 'No intent supplied');
}

/** As `Intent.toString` words it. */
export function showIntent(intent: IntentArguments, flags?: string): string {
  const fields = Object.entries({
    act: intent.action,
    cat: intent.categories.length > 0 ? `[${intent.categories.join(',')}]` : undefined,
    dat: intent.data,
    flg: flags,
    pkg: intent.packageName,
    cmp: intent.component,
  }).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
  return `Intent { ${fields.join(' ')}${intent.extras.length > 0 ? ' (has extras)' : ''} }`;
}
