import { act } from './act.ts';
import { screenshotGrid, uiDescribe } from './describe.ts';

export const SCREEN_TOOLS = { ui_describe: uiDescribe, act, screenshot_grid: screenshotGrid };
