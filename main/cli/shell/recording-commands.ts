import { describeDraft, describeReplay, describeTouch } from '../views/recording.ts';
import type { Line, ShellCommand } from './session.ts';

export const RECORDING_COMMANDS: ShellCommand[] = [
  {
    usage: 'record gestures start [device]',
    summary: 'record the touches made on the phone itself',
    run: start,
  },
  {
    usage: 'record gestures status [device]',
    summary: 'say which devices are recording',
    async run(line, [device_id]) {
      const { recordings } = await line.invoke('recording.status', { device_id });
      if (recordings.length === 0) line.say('No gestures are being recorded.');
      for (const { device_id: serial, gesture_count, session_dir, warning } of recordings) {
        line.say(`${serial}: ${gesture_count} so far, in ${session_dir}`);
        if (warning) line.say(warning);
      }
    },
  },
  {
    usage: 'record gestures stop [device]',
    summary: 'stop, and list the touches with their files',
    run: stop,
  },
  {
    usage: 'record gestures save <name>',
    summary: 'make a task of the newest recording',
    async run(line, [name = '']) {
      if (!(await line.maySaveAs(name))) return;
      const draft = await line.invoke('recording.draft', { name, overwrite: true });
      line.say(describeDraft(draft).join('\n'));
    },
  },
  {
    usage: 'record gestures replay <name>',
    summary: 'save the newest recording as a replay',
    async run(line, [name = '']) {
      line.say(describeReplay(await line.invoke('recording.replay', { name })).join('\n'));
    },
  },
];

async function start(line: Line, [device]: string[]): Promise<void> {
  for (const device_id of device === undefined ? await line.targets() : [device]) {
    const started = await line.invoke('recording.start', { device_id });
    line.say(`Play on ${started.device_id} itself. Recording into ${started.session_dir}`);
  }
}

async function stop(line: Line, [device]: string[]): Promise<void> {
  const { recordings } = await line.invoke('recording.status', { device_id: device });
  // With none to stop, the command itself says so.
  const devices = recordings.length > 0 ? recordings.map(({ device_id }) => device_id) : [device];
  for (const device_id of devices) {
    const { gestures, manifest_path, warning } = await line.invoke('recording.stop', { device_id });
    for (const touch of gestures) line.say(`${describeTouch(touch)}  ${touch.images.before}`);
    line.say(warning ?? `Saved ${manifest_path}. "record gestures save NAME" makes a task of it.`);
  }
}
