import { runDesktop } from './desktop.ts';
import { parseLaunch } from './launch.ts';

// Awaiting this would hang: Electron is not ready until its entry module has finished.
void runDesktop(parseLaunch(process.argv.slice(1)));
