import type { ParamsOf } from '../../model/task/built-in-actions.ts';
import { failure, type Toolkit } from './toolkit.ts';

export async function launchApp(kit: Toolkit, params: ParamsOf<'launch_app'>): Promise<void> {
  const { phone, eyes, app, processes, signal } = kit.crew;
  await phone.screen.wake(signal);
  if (params.force_stop) await stopApp(kit, params);
  const { activity, launchState } = await phone.apps.launch(params.package, signal);
  eyes.noteInput();
  await app.noteLaunch(params.package);
  void processes.check();
  await kit.pause(params.settle_ms);
  kit.lines.push([activity, launchState].filter(Boolean).join(' '));
}

export async function stopApp({ crew }: Toolkit, params: ParamsOf<'stop_app'>): Promise<void> {
  const { phone, eyes, app, processes, signal } = crew;
  const stop = (): Promise<void> => phone.apps.stop(params.package, signal);
  await (params.package === app.current ? processes.excusing(stop) : stop());
  eyes.noteAppStop();
}

export async function restoreAppData(
  kit: Toolkit,
  params: ParamsOf<'restore_app_data'>,
): Promise<void> {
  const { restoreSave, signal } = kit.crew;
  if (!restoreSave) throw failure('App data cannot be restored in this kind of run.');
  await stopApp(kit, params);
  await restoreSave(params.package, params.save, signal);
}
