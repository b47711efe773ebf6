export const APP_DATA_TOOLS = {};
