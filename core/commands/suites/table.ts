export const SUITE_COMMANDS = {};
