export const MONITOR_TOOLS = {};
