import type { Phone } from '../../phone/phone.ts';
import { CommandFailure, lines, type Command } from '../command.ts';
import { dumpMediaSessions } from './dumpsys-media.ts';
import { dumpSurfaceFlinger } from './dumpsys-surfaces.ts';
import { dumpBattery, dumpMeminfo, dumpThermal } from './dumpsys-vitals.ts';
import { activityRecord, dumpWindow, taskId } from './dumpsys-window.ts';
import { dumpInputMethod } from './input-methods.ts';
import { dumpPackage } from './packages.ts';

const SERVICES = new Map<string, (phone: Phone, args: string[]) => string[]>([
  ['SurfaceFlinger', dumpSurfaceFlinger],
  ['activity', dumpActivity],
  ['battery', dumpBattery],
  ['input_method', dumpInputMethod],
  ['media_session', dumpMediaSessions],
  ['meminfo', dumpMeminfo],
  ['package', dumpPackage],
  ['power', dumpPower],
  ['thermalservice', dumpThermal],
  ['window', dumpWindow],
]);

const VITALS_SERVICES = ['battery', 'meminfo', 'thermalservice'];

export const dumpsys: Command = ([service = '-l', ...args], { phone, out }) => {
  if (service === '-l') {
    const names = [...SERVICES.keys()].map((name) => `  ${name}`);
    return out(lines(['Currently running services:', ...names]));
  }
  const isWithheld = phone.faults.has('no-vitals') && VITALS_SERVICES.includes(service);
  const dump = isWithheld ? undefined : SERVICES.get(service);
  if (!dump) throw new CommandFailure(`Can't find service: ${service}`, 0);
  out(lines(dump(phone, args)));
};

function dumpPower({ power }: Phone): string[] {
  return [
    'POWER MANAGER (dumpsys power)',
    '',
    'Power Manager State:',
    '  mDirty=0x0',
    `  mWakefulness=${power.awake ? 'Awake' : 'Asleep'}`,
    '  mWakefulnessChanging=false',
    '  mIsPowered=true',
    '  mPlugType=2',
    '  mBatteryLevel=82',
    '  mBootCompleted=true',
    `  mHalInteractiveModeEnabled=${power.awake}`,
    `  mHoldingDisplaySuspendBlocker=${power.awake}`,
  ];
}

function dumpActivity(phone: Phone, [section = 'activities']: string[]): string[] {
  if (section !== 'activities' && section !== 'a') {
    return [`Bad activity command, or no activities match: ${section}`, 'Use -h for help.'];
  }
  const { power, windows } = phone;
  const window = windows.activity;
  const record = activityRecord(window);
  const type = window.kind === 'app' ? 'standard' : 'home';
  const visible = power.awake && !power.locked;
  return [
    'ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)',
    'Display #0 (activities from top to bottom):',
    `  * Task{5c01e7a #${taskId(window)} type=${type} U=0 visible=${visible} mode=fullscreen sz=1}`,
    `    topResumedActivity=${record}`,
    `    * Hist  #0: ${record}`,
    `      packageName=${window.packageName} processName=${window.packageName}`,
    '',
    '  Resumed activities in task display areas (from top to bottom):',
    `    Resumed: ${record}`,
    '',
    `  ResumedActivity: ${record}`,
    '',
    'ActivityTaskSupervisor state:',
    '  KeyguardController:',
    `    mKeyguardShowing=${power.locked}`,
    '    mAodShowing=false',
  ];
}
