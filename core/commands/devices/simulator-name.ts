/** The options in `sim` or `sim:OPTIONS`. Undefined for any other device. */
export function simulatorOptions(device: string | undefined): string | undefined {
  return /^sim(?::|$)(.*)/s.exec(device ?? '')?.[1];
}

const FILELESS_OPTIONS = [
  'bugs',
  'faults',
  'profile',
  'size',
  'lang',
  'seed',
  'serial',
  'build',
  'start',
  'root',
  'saves',
  'max_fps',
  'video',
  'log_shell',
];

/** Whether any of the options may be the path of a file. */
export function namesFiles(options: string): boolean {
  return namesIn(options).some((name) => name !== '' && !FILELESS_OPTIONS.includes(name));
}

export function plantsTrouble(options: string): boolean {
  return namesIn(options).some((name) => name === 'bugs' || name === 'faults');
}

function namesIn(options: string): string[] {
  return options.split(',').map((option) => option.replace(/=.*/s, '').trim());
}
