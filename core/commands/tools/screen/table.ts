export const SCREEN_TOOLS = {};
