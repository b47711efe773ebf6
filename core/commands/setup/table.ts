import { projectInfo } from './project-commands.ts';

/** Opening projects, and getting a device connected. */
export const SETUP_COMMANDS = {
  'project.info': projectInfo,
};
