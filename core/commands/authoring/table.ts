/** A project's files, as an editor needs them. */
export const AUTHORING_COMMANDS = {};
