export const RECORDING_TOOLS = {};
