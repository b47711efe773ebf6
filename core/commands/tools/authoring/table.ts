export const AUTHORING_TOOLS = {};
