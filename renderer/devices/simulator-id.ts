/** The parts of `sim[:OPTIONS]` that the picker can change, and the rest as it was written. */
export interface SimulatorChoice {
  bugs: string[];
  isAwkward: boolean;
  others: string[];
}

const AWKWARD = 'profile=phone';
const BUGS = 'bugs=';

export function isSimulator(id: string | null): id is 'sim' | `sim:${string}` {
  return id === 'sim' || Boolean(id?.startsWith('sim:'));
}

export function parseSimulatorId(id: string): SimulatorChoice {
  const options = id.slice('sim:'.length).split(',').filter(Boolean);
  const bugs = options.find((each) => each.startsWith(BUGS));
  return {
    bugs: bugs?.slice(BUGS.length).split('+') ?? [],
    isAwkward: options.includes(AWKWARD),
    others: options.filter((each) => each !== bugs && each !== AWKWARD),
  };
}

export function formatSimulatorId({ bugs, isAwkward, others }: SimulatorChoice): string {
  const options = [...others];
  if (bugs.length > 0) options.push(BUGS + bugs.join('+'));
  if (isAwkward) options.push(AWKWARD);
  return options.length > 0 ? `sim:${options.join(',')}` : 'sim';
}

const SERIAL = 'serial=';

export function serialOfSimulator(id: string): string {
  const option = parseSimulatorId(id).others.find((each) => each.startsWith(SERIAL));
  return option?.slice(SERIAL.length) ?? numberedSerial(1);
}

/** A simulated phone with a serial that none of these devices has, so that their runs can be told apart. */
export function anotherSimulator(devices: string[]): string {
  const taken = new Set(devices.map((id) => (isSimulator(id) ? serialOfSimulator(id) : id)));
  let number = 1;
  while (taken.has(numberedSerial(number))) number++;
  return number === 1 ? 'sim' : `sim:${SERIAL}${numberedSerial(number)}`;
}

/** The first is what a simulator has unless it is given another. */
function numberedSerial(number: number): string {
  return `sim-${String(number).padStart(4, '0')}`;
}
