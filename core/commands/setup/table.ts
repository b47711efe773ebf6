/** Opening projects, and getting a device connected. */
export const SETUP_COMMANDS = {};
