import type { AppBuild, DeviceFacts } from '../model/run-result.ts';
import type { Screen } from './screen/screen.ts';
import { shapes } from './shell/command-shapes.ts';
import type { Shell } from './shell/shell.ts';

/** One value in the output of `getprop`. It is empty where there is none. */
export function propertyIn(text: string, name: string): string {
  const lines = [...text.matchAll(/^\[([\w.]+)\]: \[(.*)\]/gm)];
  return lines.find(([, key]) => key === name)?.[2]?.trim() ?? '';
}

/** Reads `getprop`. */
export function parseProperties(text: string): Pick<DeviceFacts, 'model' | 'android'> {
  const property = (name: string): string => propertyIn(text, name);
  const maker = property('ro.product.manufacturer');
  const model = property('ro.product.model');
  const namesMaker = model.toLowerCase().startsWith(maker.toLowerCase());
  return {
    model: (namesMaker ? model : `${maker} ${model}`.trim()) || null,
    android: property('ro.build.version.release') || null,
  };
}

/** Reads `dumpsys package APP`. An updated system app is listed twice, the version in use first. */
export function parseAppBuild(text: string, app: string): AppBuild {
  const start = text.indexOf(`Package [${app}]`);
  const section = start < 0 ? '' : text.slice(start);
  const name = /^ +versionName=(.*)/m.exec(section)?.[1]?.trim();
  const code = /^ +versionCode=(\d{1,15})\b/m.exec(section)?.[1];
  return {
    package: app,
    version_name: name && name !== 'null' ? name : null,
    version_code: code ? Number(code) : null,
  };
}

/** What a report says about the phone and the app. It never rejects: what is not told is null. */
export class Facts {
  constructor(
    private readonly shell: Shell,
    private readonly screen: Screen,
  ) {}

  async device(signal: AbortSignal): Promise<DeviceFacts> {
    const [properties, size] = await Promise.all([
      this.shell.text(shapes.properties(), signal).catch(() => ''),
      this.screen.naturalSize(signal).catch(() => null),
    ]);
    return { ...parseProperties(properties), screen: size && [size.width, size.height] };
  }

  async app(app: string, signal: AbortSignal): Promise<AppBuild> {
    // Making the command can throw too, for a name that is no package.
    const ask = async (): Promise<string> => this.shell.text(shapes.packageInfo(app), signal);
    return parseAppBuild(await ask().catch(() => ''), app);
  }
}
