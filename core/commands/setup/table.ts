import { installAdb, locateAdb } from './adb-commands.ts';
import { describeAgentAccess, watchAgents } from './agent-commands.ts';
import { describeSimulatorCommand } from './describe-simulator.ts';
import {
  choosePath,
  initProject,
  openProjectCommand,
  projectInfo,
  trustProject,
} from './project-commands.ts';
import { watchDevices } from './watch-devices.ts';

/** Opening projects, and getting a device or an agent connected. */
export const SETUP_COMMANDS = {
  'project.info': projectInfo,
  'project.open': openProjectCommand,
  'project.init': initProject,
  'project.trust': trustProject,
  'path.choose': choosePath,
  'device.watch': watchDevices,
  'simulator.describe': describeSimulatorCommand,
  'adb.locate': locateAdb,
  'adb.install': installAdb,
  'agent.access': describeAgentAccess,
  'agent.watch': watchAgents,
};
