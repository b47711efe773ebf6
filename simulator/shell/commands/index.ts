import { appProcess } from '../../scrcpy/server.ts';
import type { Command } from '../command.ts';
import { am, cmd, monkey, pidof, pm } from './apps.ts';
import { date, echo, getprop, grep, id, ip, sleep } from './basics.ts';
import { dumpsys } from './dumpsys.ts';
import { cat, ls, rm } from './files.ts';
import { ime, settings } from './input-methods.ts';
import { input } from './input.ts';
import { logcat } from './logcat.ts';
import { screencap } from './screencap.ts';
import { screenrecord } from './screenrecord.ts';
import { uiautomator } from './uiautomator.ts';
import { wm } from './wm.ts';

/** Everything in /system/bin. */
export const COMMANDS = new Map<string, Command>(
  Object.entries({
    am,
    app_process: appProcess,
    cat,
    cmd,
    date,
    dumpsys,
    echo,
    false: () => 1,
    getprop,
    grep,
    id,
    ime,
    input,
    ip,
    logcat,
    ls,
    monkey,
    pidof,
    pm,
    rm,
    screencap,
    screenrecord,
    settings,
    sleep,
    true: () => 0,
    uiautomator,
    wm,
  }),
);
