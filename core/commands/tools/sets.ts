import { APP_DATA_TOOLS } from './app-data/table.ts';
import { APP_TOOLS } from './apps/table.ts';
import { LEARNING_TOOLS } from './learning/table.ts';
import { SCREEN_TOOLS } from './screen/table.ts';

/** What agents are offered, in the sets that a project's config can switch off. */
export const TOOL_SETS = {
  screen: SCREEN_TOOLS,
  learning: LEARNING_TOOLS,
  apps: APP_TOOLS,
  app_data: APP_DATA_TOOLS,
};

export const TOOLS = { ...SCREEN_TOOLS, ...LEARNING_TOOLS, ...APP_TOOLS, ...APP_DATA_TOOLS };
