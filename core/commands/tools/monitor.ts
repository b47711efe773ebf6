import { MONITOR_COMMANDS } from '../monitor/table.ts';
import { defineTool } from './tool.ts';

export const MONITOR_TOOLS = {
  start_monitor: defineTool(MONITOR_COMMANDS['monitor.start']),
  get_new_frames: defineTool(MONITOR_COMMANDS['monitor.frames']),
  stop_monitor: defineTool(MONITOR_COMMANDS['monitor.stop']),
};
