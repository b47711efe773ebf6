import { launchApp, stopApp } from './lifecycle.ts';

export const APP_TOOLS = { launch_app: launchApp, stop_app: stopApp };
