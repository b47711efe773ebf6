import { scrcpyServer } from '../../scrcpy/server.ts';
import type { Command } from '../command.ts';
import { am, cmd, monkey, pidof, pm } from './apps.ts';
import { date, echo, getprop, grep, id, ip, sleep } from './basics.ts';
import { dumpsys } from './dumpsys.ts';
import { cat, ls, rm } from './files.ts';
import { getevent } from './getevent.ts';
import { injector, INJECTOR_CLASS, trap } from './injector.ts';
import { ime, settings } from './input-methods.ts';
import { input } from './input.ts';
import { logcat } from './logcat.ts';
import { screencap } from './screencap.ts';
import { screenrecord } from './screenrecord.ts';
import { uiautomator } from './uiautomator.ts';
import { wm } from './wm.ts';

const appProcess: Command = (args, context) =>
  (args[1] === INJECTOR_CLASS ? injector : scrcpyServer)(args, context);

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
    getevent,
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
    trap,
    true: () => 0,
    uiautomator,
    wm,
  }),
);
