/** A device on show: its picture, touches on it, and anchors picked from it. */
export const LIVE_COMMANDS = {};
