import type { App, Size } from './app.ts';
import { fill, Material } from './native/material.ts';
import { NativeProcess } from './native/native-process.ts';
import type { Widget } from './system/system-screen.ts';

const ACCENT = '#55627a';

/** What stands for an installed APK whose code the simulator cannot run: one empty page. */
export function blankApp(packageName: string): App {
  const name = packageName.replace(/.*\./, '');
  const ui = new Material(packageName, ACCENT);

  class BlankProcess extends NativeProcess {
    protected layout(screen: Size): Widget[] {
      return [ui.page(screen, name, [])];
    }

    protected back(): void {
      this.host.finish();
    }

    protected enter(): void {}
  }

  return {
    packageName,
    activity: '.MainActivity',
    versionName: '1.0.0',
    versionCode: 1,
    label: { en: name, zh: name },
    isNative: true,
    drawIcon: (canvas, size) => fill(canvas, ACCENT, [0, 0, size, size], 0),
    start: (host) => new BlankProcess(host, name),
  };
}
