import { createInterface } from 'node:readline';
import { describe } from './describe.ts';
import { UsageError } from './errors.ts';
import type { SimulatorEvent } from './events.ts';

function report(event: SimulatorEvent): void {
  process.stdout.write(`${JSON.stringify(event)}\n`);
}

function exitOnceFlushed(code: number): void {
  process.stdout.write('', () => process.exit(code));
}

function parseArguments(args: string[]): { options: string; port: number } {
  const flag = args.indexOf('--port');
  const port = flag === -1 ? '0' : (args[flag + 1] ?? '');
  const [options = '', ...extra] = flag === -1 ? args : args.toSpliced(flag, 2);
  if (extra.length > 0) {
    throw new UsageError(`Unexpected argument "${extra[0]}"; join the options with commas.`);
  }
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new UsageError(`"${port}" is not a port; give --port a number up to 65535.`);
  }
  return { options, port: Number(port) };
}

// Ctrl-C reaches the whole process group, and the parent needs its phone to finish the run.
process.on('SIGINT', () => {});
process.on('SIGTERM', () => process.exit(0));
process.stdout.on('error', () => process.exit(0));

// The canvas library reads this as it loads, hence the late import. Only bundled fonts are used.
process.env['DISABLE_SYSTEM_FONTS_LOAD'] = '1';

async function start(args: string[]): Promise<void> {
  const { options, port } = parseArguments(args);
  const { startSimulator } = await import('./simulator.ts');
  const control = await startSimulator(options, port, report);
  createInterface({ input: process.stdin })
    .on('line', control)
    .on('close', () => exitOnceFlushed(0));
}

try {
  const args = process.argv.slice(2);
  if (args[0] === '--describe') console.log(JSON.stringify(describe()));
  else await start(args);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  report({ event: 'error', message: error.message });
  exitOnceFlushed(2);
}
