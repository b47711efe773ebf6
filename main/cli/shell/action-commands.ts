import { PlayproofError } from '../../../core/base/errors.ts';
import { linearDraft } from '../../../core/model/edit/linear-draft.ts';
import { check } from '../verbs/check.ts';
import type { Line, ShellCommand } from './session.ts';

export const ACTION_COMMANDS: ShellCommand[] = [
  {
    usage: 'action <phrase...>',
    summary:
      'tap LABEL, tap X Y, swipe X1 Y1 X2 Y2 [MS] or type TEXT; the word "action" may be left out',
    run: (line, [phrase = '']) => doPhrase(line, phrase),
  },
  {
    usage: 'record <on|off|status>',
    summary: 'collect the actions that succeed; "on" starts afresh',
    async run(line, [choice = '']) {
      const { recording } = line.state;
      const wanted = switchOf(choice);
      if (wanted) recording.nodes = [];
      recording.isOn = wanted ?? recording.isOn;
      line.say(
        `Recording is ${recording.isOn ? 'on' : 'off'}. Actions so far: ${recording.nodes.length}.`,
      );
    },
  },
  { usage: 'task save <name>', summary: 'save those actions as a task', run: saveRecording },
  {
    usage: 'debug <on|off|status>',
    summary: "save each action's frames and candidates",
    async run(line, [choice = '']) {
      line.state.debug = switchOf(choice) ?? line.state.debug;
      line.say(`Debug traces are ${line.state.debug ? 'on' : 'off'}.`);
    },
  },
];

export async function doPhrase(line: Line, phrase: string): Promise<void> {
  const { debug, recording } = line.state;
  const [first] = await line.onTargets(async (device_id, isOneOfMany) => {
    const done = await line.invoke('device.phrase', { device_id, phrase, debug });
    for (const { does } of done.steps) line.say(isOneOfMany ? `${device_id}: ${does}` : does);
    if (done.debug_dir) line.say(`Trace: ${done.debug_dir}`);
    return done;
  });
  if (!recording.isOn || !first) return;
  if (recording.nodes.length === 0) recording.screen = first.screen;
  recording.nodes.push(...first.steps.map(({ node }) => node));
}

async function saveRecording(line: Line, [name = '']: string[]): Promise<void> {
  const { nodes, screen } = line.state.recording;
  if (nodes.length === 0)
    throw new PlayproofError('bad-argument', 'Nothing has been recorded. Begin with "record on".');
  if (!(await line.maySaveAs(name))) return;

  await line.invoke('task.save', { name, text: linearDraft(nodes, screen) });
  line.say(`Saved "${name}".`);
  await check(line.invocation, [name]);
}

/** Undefined for "status". */
function switchOf(choice: string): boolean | undefined {
  const word = choice.toLowerCase();
  if (word === 'on' || word === 'off') return word === 'on';
  if (word === 'status') return undefined;
  throw new PlayproofError('bad-argument', `Write on, off or status, not "${choice}".`);
}
