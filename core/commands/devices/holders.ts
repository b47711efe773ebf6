// The holder of a device's lock is a sentence, which other processes read.

const A_RUN = 'a run of';

export function runHolder(task: string): string {
  return `${A_RUN} "${task}"`;
}

export function isRunHolder(holder: string | null): boolean {
  return holder?.startsWith(A_RUN) ?? false;
}
