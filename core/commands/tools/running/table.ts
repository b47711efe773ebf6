export const RUNNING_TOOLS = {};
