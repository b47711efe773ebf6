import type { z } from 'zod';
import { allowlist } from './allowlist-command.ts';
import { checkTasks, listTasks } from './authoring/check-commands.ts';
import { AUTHORING_COMMANDS } from './authoring/table.ts';
import type { Command, Watch } from './command.ts';
import { launchApp, stopApp } from './devices/app-commands.ts';
import { longPress, pressKey, swipe, tap, typeText } from './devices/input-commands.ts';
import { readKeyguard, wakeDevice } from './devices/keyguard.ts';
import { listDevices } from './devices/list-devices.ts';
import { listWords } from './devices/list-words.ts';
import { foregroundApp, screenshot, uiDump } from './devices/screen-commands.ts';
import { WIRELESS_COMMANDS } from './devices/wireless-commands.ts';
import { DOCTOR_COMMANDS } from './doctor/table.ts';
import { exploreCommand } from './explore/explore-command.ts';
import { HISTORY_COMMANDS } from './history/table.ts';
import { LAB_COMMANDS } from './lab/table.ts';
import { LIVE_COMMANDS } from './live/table.ts';
import { MONITOR_COMMANDS } from './monitor/table.ts';
import { doPhrase } from './phrases/phrase-command.ts';
import { recognizeCases } from './recognition/recognize-command.ts';
import { SCENE_COMMANDS } from './recognition/scene-commands.ts';
import { RECORDING_COMMANDS } from './recording/table.ts';
import { REPAIR_COMMANDS } from './repair/table.ts';
import { doSteps } from './runs/do-steps.ts';
import { runTaskCommand } from './runs/run-command.ts';
import { RUN_COMMANDS } from './runs/table.ts';
import { SETUP_COMMANDS } from './setup/table.ts';
import { SUITE_COMMANDS } from './suites/table.ts';
import { TOOLS } from './tools/sets.ts';
import { TRAINING_COMMANDS } from './training/table.ts';
import { UPKEEP_COMMANDS } from './upkeep/table.ts';
import { WALL_COMMANDS } from './wall/table.ts';

/** Everything that Playproof can do. Names and fields are public: add to them, change none. */
export const COMMANDS = {
  'device.list': listDevices,
  'device.screenshot': screenshot,
  'device.ui_dump': uiDump,
  'device.words': listWords,
  'device.keyguard': readKeyguard,
  'device.wake': wakeDevice,
  'device.tap': tap,
  'device.long_press': longPress,
  'device.swipe': swipe,
  'device.key': pressKey,
  'device.type': typeText,
  'device.phrase': doPhrase,
  'app.foreground': foregroundApp,
  'app.launch': launchApp,
  'app.stop': stopApp,
  'app.explore': exploreCommand,
  'policy.allowlist': allowlist,
  'task.list': listTasks,
  'task.check': checkTasks,
  'task.run': runTaskCommand,
  'recipe.do': doSteps,
  'vision.recognize': recognizeCases,
  ...AUTHORING_COMMANDS,
  ...DOCTOR_COMMANDS,
  ...HISTORY_COMMANDS,
  ...LAB_COMMANDS,
  ...LIVE_COMMANDS,
  ...MONITOR_COMMANDS,
  ...REPAIR_COMMANDS,
  ...RUN_COMMANDS,
  ...SUITE_COMMANDS,
  ...RECORDING_COMMANDS,
  ...SCENE_COMMANDS,
  ...SETUP_COMMANDS,
  ...TRAINING_COMMANDS,
  ...UPKEEP_COMMANDS,
  ...WALL_COMMANDS,
  ...WIRELESS_COMMANDS,
  ...TOOLS,
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;
export type InputOf<Name extends CommandName> = z.input<(typeof COMMANDS)[Name]['input']>;
export type OutputOf<Name extends CommandName> = z.output<(typeof COMMANDS)[Name]['output']>;
export type UpdateOf<Name extends CommandName> =
  (typeof COMMANDS)[Name] extends Watch<infer _Input, infer Update> ? Update : never;
