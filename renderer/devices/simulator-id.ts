/** The parts of `sim[:OPTIONS]` that the picker can change, and the rest as it was written. */
export interface SimulatorChoice {
  bugs: string[];
  isAwkward: boolean;
  others: string[];
}

const AWKWARD = 'profile=phone';
const BUGS = 'bugs=';

export function isSimulator(id: string | null): id is string {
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
