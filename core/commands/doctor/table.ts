import { join, resolve } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files.ts';
import { timeName } from '../../evidence/run-folder.ts';
import { BUNDLE_WARNING, checkupSchema } from '../../model/doctor.ts';
import { nonEmpty } from '../../model/fields.ts';
import { defineCommand } from '../command.ts';
import { aDevice } from '../devices/device-argument.ts';
import { type CheckupRecord, packBundle } from './bundle.ts';
import { Examination } from './examination.ts';

/** Kept so that a bundle tells of the very results that the user has seen. */
class LastCheckup {
  record: CheckupRecord | undefined;
}

export const DOCTOR_COMMANDS = {
  'doctor.run': defineCommand({
    summary: 'Try each capability on a device, without pressing anything, and time it.',
    effect: 'input',
    input: aDevice,
    output: checkupSchema,
    async run({ device_id }, call) {
      const examination = new Examination(call);
      const checkup = await examination.run(device_id);
      const { specimens } = examination;
      call.workspace.service(LastCheckup).record = { checkup, specimens, date: new Date() };
      return checkup;
    },
  }),

  'doctor.bundle': defineCommand({
    summary: "Save the last doctor.run's results, screenshot and log as a zip, for a bug report.",
    effect: 'write',
    input: z.strictObject({ file: nonEmpty.optional() }),
    output: z.object({ path: z.string(), files: z.array(z.string()), warning: z.string() }),
    async run({ file }, { workspace }) {
      const { record } = workspace.service(LastCheckup);
      if (!record) {
        const message = 'No device has been checked yet. Use "playproof doctor --bundle".';
        throw new PlayproofError('bad-argument', message);
      }
      const usual = join(workspace.outFolder, 'doctor', `doctor_${timeName(record.date)}.zip`);
      const path = resolve(file ?? usual);
      const { zip, files } = await packBundle(record);
      await writeAtomically(path, zip);
      return { path, files, warning: BUNDLE_WARNING };
    },
  }),
};
