import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import { isFile } from '../../../base/files.ts';
import { prepareCopy } from '../../../device/app-data/data-changes.ts';
import { SaveStore } from '../../../project/save-store.ts';
import { prepareRestore } from '../../devices/app-data.ts';
import { anApp, appPackage } from '../apps/arguments.ts';
import { aName, succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { answeringOk, dataChange } from './reach.ts';

const TRANSFER_LIMIT_MS = 10 * 60_000;

export const listSaves = defineTool({
  summary: "List the project's saves of an app's data.",
  effect: 'read',
  input: z.strictObject({ package: appPackage }),
  output: succeeded.extend({ saves: z.array(z.string()) }),
  run: async (input, { workspace }) => ({
    ok: true as const,
    saves: await new SaveStore(workspace.project).list(input.package),
  }),
});

const saveInput = anApp.extend({ save: aName, replace: z.boolean().default(false) });

export const saveAppData = defineTool({
  summary: 'Stop an app, and keep a copy of its private data in the project under a name.',
  effect: 'privileged',
  limitMs: TRANSFER_LIMIT_MS,
  input: saveInput,
  output: succeeded.extend({ path: z.string(), files: z.int(), left_out: z.array(z.string()) }),
  ...dataChange(async ({ save, replace }: z.infer<typeof saveInput>, folder, call) => {
    const store = new SaveStore(call.workspace.project);
    const path = store.pathOf(folder.app, save);
    if (isFile(path) && !replace) {
      const message = `There is already a save "${save}". Choose another name, or give "replace": true.`;
      throw new PlayproofError('bad-argument', message);
    }
    const copy = await prepareCopy(folder, call.signal);
    return {
      plan: [...copy.plan, `write ${path}`],
      async carryOut(signal) {
        const { files, leftOut } = await copy.carryOut(signal);
        await store.write(folder.app, save, files);
        const count = [...files.values()].filter(Boolean).length;
        return { ok: true as const, path, files: count, left_out: leftOut };
      },
    };
  }),
});

const restoreInput = anApp.extend({ save: aName });

export const restoreAppData = defineTool({
  summary:
    'Stop an app, and replace its private data with a save. A task does this with the custom action of the same name.',
  effect: 'privileged',
  destroys: true,
  limitMs: TRANSFER_LIMIT_MS,
  input: restoreInput,
  output: succeeded,
  ...dataChange(async ({ save }: z.infer<typeof restoreInput>, folder, call) =>
    answeringOk(await prepareRestore(folder, save, call)),
  ),
});
