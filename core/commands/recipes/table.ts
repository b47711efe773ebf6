export const RECIPE_COMMANDS = {};
