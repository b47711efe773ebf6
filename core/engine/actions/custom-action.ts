import type { z } from 'zod';
import type { ActionResult } from '../../model/run-result.ts';
import type { Hit } from '../../model/sighting.ts';
import type { CustomAction } from '../../model/task/action.ts';
import {
  BUILT_IN_SCHEMAS,
  type BuiltInName,
  isBuiltIn,
  type ParamsOf,
} from '../../model/task/built-in-actions.ts';
import type { Crew } from '../crew.ts';
import { isActionFailure } from '../run-context.ts';
import { launchApp, restoreAppData, stopApp } from './apps.ts';
import { armGuard } from './guard.ts';
import { clickTopmostText, ensureCheckbox, scroll, swipeUntil } from './looking.ts';
import { playing } from './media.ts';
import { runPluginAction } from './plugin-action.ts';
import { failure, parseOrFail, Toolkit } from './toolkit.ts';
import { gmCommand, setTextField } from './typing.ts';
import { compare, remember } from './variables.ts';

const BUILT_INS: {
  [Name in BuiltInName]: (kit: Toolkit, params: ParamsOf<Name>) => Promise<void>;
} = {
  launch_app: launchApp,
  stop_app: stopApp,
  restore_app_data: restoreAppData,
  swipe_until: swipeUntil,
  click_topmost_text: clickTopmostText,
  ensure_checkbox: ensureCheckbox,
  set_text_field: setTextField,
  gm_command: gmCommand,
  remember,
  compare,
  scroll,
  guard: async ({ crew }, params) => armGuard(crew, params),
  playing,
};

export async function runCustomAction(
  crew: Crew,
  { name, params }: CustomAction,
  hit: Hit,
): Promise<ActionResult> {
  const kit = new Toolkit(crew, hit);
  const plugged = crew.pluginActions?.get(name);
  try {
    if (isBuiltIn(name)) await runBuiltIn(kit, name, params);
    else if (plugged) await runPluginAction(kit, name, plugged, structuredClone(params));
    else throw failure(`There is no custom action "${name}".`);
    return { ok: true, stdout: kit.lines.join('\n'), stderr: '' };
  } catch (error) {
    if (!isActionFailure(error)) throw error;
    return { ok: false, stdout: kit.lines.join('\n'), stderr: error.message };
  }
}

function runBuiltIn<Name extends BuiltInName>(
  kit: Toolkit,
  name: Name,
  written: unknown,
): Promise<void> {
  const schema = BUILT_IN_SCHEMAS[name] as unknown as z.ZodType<ParamsOf<Name>>;
  return BUILT_INS[name](kit, parseOrFail(schema, written, `In the params of "${name}", `));
}
