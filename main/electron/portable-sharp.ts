// On Linux, sharp's native build clashes with Electron's glib and can crash the process. sharp
// turns to its WebAssembly build only when the native one fails to load, so we make it fail.
// The build puts this file ahead of every process and worker.

const NATIVE_SHARP = /sharp-linux[^/]*\.node$/;

if (process.versions.electron && process.platform === 'linux') {
  const load = process.dlopen.bind(process);
  process.dlopen = (...args: Parameters<typeof load>): void => {
    if (NATIVE_SHARP.test(args[1])) throw new Error('The native sharp is not used in Electron.');
    load(...args);
  };
}

export {};
