import { TOOL_SET_NAMES, type ToolSetName } from '../../model/config.ts';
import { ACTION_TOOLS } from './actions/table.ts';
import { APP_DATA_TOOLS } from './app-data/table.ts';
import { APP_TOOLS } from './apps/table.ts';
import { AUTHORING_TOOLS } from './authoring/table.ts';
import { DEVICE_TOOLS } from './devices.ts';
import { LEARNING_TOOLS } from './learning/table.ts';
import { MONITOR_TOOLS } from './monitor.ts';
import { PERCEPTION_TOOLS } from './perception/table.ts';
import { RECORDING_TOOLS } from './recording/table.ts';
import { RUNNING_TOOLS } from './running/table.ts';
import { SCREEN_TOOLS } from './screen/table.ts';
import type { Tool } from './tool.ts';

/** What agents are offered, in the sets that a project's config can switch off. */
export const TOOL_SETS: Record<ToolSetName, Record<string, Tool>> = {
  devices: DEVICE_TOOLS,
  screen: SCREEN_TOOLS,
  perception: PERCEPTION_TOOLS,
  actions: ACTION_TOOLS,
  apps: APP_TOOLS,
  authoring: AUTHORING_TOOLS,
  running: RUNNING_TOOLS,
  recording: RECORDING_TOOLS,
  monitor: MONITOR_TOOLS,
  learning: LEARNING_TOOLS,
  app_data: APP_DATA_TOOLS,
};

export const TOOLS = {
  ...DEVICE_TOOLS,
  ...SCREEN_TOOLS,
  ...PERCEPTION_TOOLS,
  ...ACTION_TOOLS,
  ...APP_TOOLS,
  ...AUTHORING_TOOLS,
  ...RUNNING_TOOLS,
  ...RECORDING_TOOLS,
  ...MONITOR_TOOLS,
  ...LEARNING_TOOLS,
  ...APP_DATA_TOOLS,
};

export function setOf(tool: string): ToolSetName | undefined {
  return TOOL_SET_NAMES.find((set) => Object.hasOwn(TOOL_SETS[set], tool));
}

export function toolNamed(name: string): Tool | undefined {
  return Object.hasOwn(TOOLS, name) ? TOOLS[name as keyof typeof TOOLS] : undefined;
}
