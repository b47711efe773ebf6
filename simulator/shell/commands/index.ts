import { scrcpyServer } from '../../scrcpy/server.ts';
import type { Command } from '../command.ts';
import { am, cmd, monkey, pidof } from './apps.ts';
import { date, echo, getprop, grep, ip, sleep } from './basics.ts';
import { chcon, chown, find, mkdir, mv, stat } from './data-files.ts';
import { dumpsys } from './dumpsys.ts';
import { cat, head, ls, rm } from './files.ts';
import { getevent } from './getevent.ts';
import { injector, INJECTOR_CLASS, trap } from './injector.ts';
import { ime } from './input-methods.ts';
import { input } from './input.ts';
import { logcat } from './logcat.ts';
import { pm } from './packages.ts';
import { screencap } from './screencap.ts';
import { screenrecord } from './screenrecord.ts';
import { settings } from './settings.ts';
import { tar } from './tar.ts';
import { uiautomator } from './uiautomator.ts';
import { id, runAs, sh, su } from './users.ts';
import { wm } from './wm.ts';

const appProcess: Command = (args, context) =>
  (args[1] === INJECTOR_CLASS ? injector : scrcpyServer)(args, context);

/** Everything in /system/bin. */
export const COMMANDS = new Map<string, Command>(
  Object.entries({
    am,
    app_process: appProcess,
    cat,
    chcon,
    chown,
    cmd,
    date,
    dumpsys,
    echo,
    false: () => 1,
    find,
    getevent,
    getprop,
    grep,
    head,
    id,
    ime,
    input,
    ip,
    logcat,
    ls,
    mkdir,
    monkey,
    mv,
    pidof,
    pm,
    rm,
    'run-as': runAs,
    screencap,
    screenrecord,
    settings,
    sh,
    sleep,
    stat,
    su,
    tar,
    trap,
    true: () => 0,
    uiautomator,
    wm,
  }),
);
