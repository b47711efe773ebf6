import { hasCode, messageOf, PlayproofError } from '../base/errors.ts';
import { isFolder } from '../base/files.ts';
import { LIMITS } from '../base/limits.ts';
import { withDeadline } from '../base/waiting.ts';
import { nestsDeeperThan } from '../model/json-value.ts';
import { formatPath } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';
import { textsUnder } from './audit/abridge.ts';
import { type Ending, keepFromAudit } from './audit/audit.ts';
import { type Call, changesNothing, type Command, isAgent } from './command.ts';
import { planOf } from './dry-run.ts';
import { Runs } from './runs/runs.ts';
import { type CommandName, COMMANDS, type InputOf, type OutputOf } from './table.ts';
import { AgentActivity } from './tools/activity.ts';
import { admitAgent, withCallersDevice } from './tools/admission.ts';
import { fitReply } from './tools/fit-reply.ts';
import { isTool } from './tools/tool.ts';

const MOST_FAULTS_SHOWN = 10;
/** Stands in for arguments that would overflow the stack of whatever reads them, the audit too. */
const TOO_DEEP = { refused: `nested more than ${LIMITS.nesting} levels deep` };

export function commandNamed(name: string): Command {
  if (Object.hasOwn(COMMANDS, name)) return COMMANDS[name as CommandName];
  const remedy = didYouMean(name, Object.keys(COMMANDS)) || ' "playproof call" lists them.';
  throw new PlayproofError('bad-argument', `There is no command "${name}".${remedy}`);
}

/** The one way in, for every host: it admits, validates, bounds and audits. */
export function callCommand(name: string, given: unknown, call: Call): Promise<unknown> {
  const input = nestsDeeperThan(LIMITS.nesting, given) ? TOO_DEEP : given;
  const work = (): Promise<unknown> => pass(name, input, call);
  if (isCasualLook(name, call)) return work();
  const { via = 'cli', isUser } = call.caller ?? {};
  const hasToken = via === 'http' ? isUser : undefined;
  const opening = { caller: via, hasToken, command: name, arguments: input };
  const outcome = call.workspace.audit.record(opening, work, (error) => endingOf(error, call));
  return isAgent(call) ? showInWorkbench(name, input, call, outcome) : outcome;
}

/** `callCommand`, typed from the table. */
export function invoke<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  call: Call,
): Promise<OutputOf<Name>> {
  return callCommand(name, input, call) as Promise<OutputOf<Name>>;
}

async function showInWorkbench(
  name: string,
  input: unknown,
  call: Call,
  outcome: Promise<unknown>,
): Promise<unknown> {
  const { workspace, report } = call;
  const end = workspace.service(AgentActivity).begin(name, input);
  try {
    const output = await outcome;
    end({ outcome: 'ok' });
    return output;
  } catch (error) {
    end(endingOf(error, call));
    throw error;
  } finally {
    const { fault } = workspace.audit;
    const message = `This call is not in the audit. ${fault}`;
    if (fault) report({ kind: 'notice', notice: { code: 'audit-failed', message } });
  }
}

function admitted(name: string, given: unknown, call: Call): [Command, unknown] {
  if (isAgent(call)) admitAgent(name, call);
  const command = commandNamed(name);
  if (command.effect === 'privileged' && call.caller?.isUser === false) {
    const message = `${name} reaches past the game, so over HTTP it needs the launch token.`;
    throw new PlayproofError('refused', `${message} "Connect an agent" in the workbench has it.`);
  }
  return [command, validated(name, command, given)];
}

async function pass(name: string, given: unknown, call: Call): Promise<unknown> {
  keepFromAudit(secretsAmong(name, given));
  const [command, valid] = admitted(name, given, call);

  return within(command.limitMs, name, call, async (bounded) => {
    const input = isTool(command) ? await withCallersDevice(command, valid, bounded) : valid;
    if (call.workspace.isDryRun && !changesNothing(command)) {
      throw await planOf(name, command, input, bounded);
    }
    if (!isTool(command)) return command.run(input, bounded);
    const reply = await command.run(input, bounded).catch((error: unknown) => {
      throw withActiveRun(error, call);
    });
    return command.isWhole ? reply : fitReply(reply);
  });
}

/** Also of a call that is about to be refused, whose arguments may have any shape. */
function secretsAmong(name: string, given: unknown): string[] {
  const { secrets = [] } = Object.hasOwn(COMMANDS, name) ? commandNamed(name) : {};
  return secrets.length > 0 ? textsUnder(secrets, given) : [];
}

/** An agent that finds a device busy is told which run to follow or stop. */
function withActiveRun(error: unknown, { workspace }: Call): unknown {
  if (!hasCode(error, 'device-busy')) return error;
  const run = workspace.service(Runs).activeOn(error.details?.device_id);
  const details = { ...error.details, run_id: run?.id };
  return run ? new PlayproofError(error.code, error.message, { details }) : error;
}

function validated(name: string, command: Command, input: unknown): unknown {
  if (input === TOO_DEEP) {
    const message = `Bad arguments for ${name}: they are ${TOO_DEEP.refused}. Flatten them.`;
    throw new PlayproofError('bad-argument', message);
  }
  const { value, complaints } = parseTolerantly(command.input, input);
  // A warning about a file is an error here: a misspelt argument must not be dropped in silence.
  if (complaints.length === 0) return value;
  const shown = complaints.slice(0, MOST_FAULTS_SHOWN);
  const message = `Bad arguments for ${name}: ${shown.map((each) => each.message).join(' ')}`;
  const details = { invalid_arguments: shown.map(({ path }) => formatPath(path)) };
  throw new PlayproofError('bad-argument', message, { details });
}

function within<T>(
  ms: number | undefined,
  name: string,
  call: Call,
  work: (call: Call) => Promise<T>,
): Promise<T> {
  if (ms === undefined) return work(call);
  const error = (): Error =>
    new PlayproofError('timed-out', `${name} was stopped at its limit of ${ms / 1000} s.`);
  return withDeadline({ ms, signal: call.signal, error }, (signal) => work({ ...call, signal }));
}

/** Such as `playproof devices` in any folder, which must not leave a log there. */
function isCasualLook(name: string, { workspace, caller }: Call): boolean {
  if ((caller?.via ?? 'cli') !== 'cli' || !Object.hasOwn(COMMANDS, name)) return false;
  const isProject = isFolder(workspace.project.tasksFolder) || isFolder(workspace.outFolder);
  return !isProject && commandNamed(name).effect === 'read';
}

function endingOf(error: unknown, { signal }: Call): Ending {
  if (hasCode(error, 'dry-run')) return { outcome: 'planned' };
  if (signal.aborted) return { outcome: 'cancelled' };
  const isRefusal = hasCode(error, 'refused', 'bad-argument', 'device-busy');
  return {
    outcome: isRefusal ? 'refused' : 'failed',
    code: error instanceof PlayproofError ? error.code : 'internal',
    error: messageOf(error),
  };
}
