export const LEARNING_TOOLS = {};
