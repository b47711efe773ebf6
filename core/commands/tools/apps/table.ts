import { getSettings, setPermission, setSetting } from './configuring.ts';
import { clearApp, installApk, listApks, listApps, uninstallApp } from './installing.ts';
import { launchApp, stopApp } from './lifecycle.ts';
import { logcat } from './logcat.ts';
import { runTestSuite } from './run-test-suite.ts';
import { sendIntent } from './send-intent.ts';

export const APP_TOOLS = {
  list_apps: listApps,
  list_apks: listApks,
  install_apk: installApk,
  launch_app: launchApp,
  stop_app: stopApp,
  clear_app: clearApp,
  uninstall_app: uninstallApp,
  send_intent: sendIntent,
  set_permission: setPermission,
  get_settings: getSettings,
  set_setting: setSetting,
  logcat,
  run_test_suite: runTestSuite,
};
