export const APP_TOOLS = {};
