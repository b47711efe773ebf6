export const ACTION_TOOLS = {};
