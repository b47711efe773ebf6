export const RECORDING_COMMANDS = {};
