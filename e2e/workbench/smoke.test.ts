import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { HOSTS } from '../../testing/desktop.ts';
import { demoProject } from '../../testing/workbench.ts';

// It needs each native part: the simulator's process, the decoder, OCR, OpenCV and sharp.
const smoke = {
  entry: 'Read',
  nodes: {
    Read: {
      recognition: { type: 'ocr', expected: 'Terms of Service' },
      action: { type: 'none' },
      timeout_ms: 30_000,
      next: ['Match'],
    },
    Match: {
      recognition: { type: 'template', template: 'checkbox-empty' },
      action: { type: 'click', target: 'recognized' },
      finding: 'Saves a frame',
    },
  },
};

for (const { name, open, isMissing } of HOSTS) {
  it.skipIf(isMissing)(`every native part works in ${name}, and the page has no Node`, async () => {
    const project = demoProject({ 'task_definitions/smoke.json': smoke });
    const { page } = await open({ project, device: 'sim' });
    expect(await page.evaluate('[typeof require, typeof process, isSecureContext]')).toEqual([
      'undefined',
      'undefined',
      true,
    ]);

    await page.getByRole('banner').getByRole('button', { name: 'Run', exact: true }).click();
    const written = (ending) =>
      readdirSync(project, { recursive: true }).find((file) => file.endsWith(ending));
    await expect.poll(() => written('report.json'), { timeout: 45_000 }).toBeDefined();
    const report = JSON.parse(readFileSync(join(project, written('report.json')), 'utf8'));
    expect(report).toMatchObject({ status: 'completed', findings: [{ message: 'Saves a frame' }] });
  });
}
