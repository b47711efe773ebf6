import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { openWorkbench, type WorkbenchOptions } from './workbench.ts';
import type { Files } from './write-files.ts';

export interface TaskEditing {
  page: Page;
  inspector: Locator;
  /** The task's file, and what it holds now. */
  file: string;
  onDisk: () => string;
  /** Selects a node by way of the palette. */
  selectStep: (name: string) => Promise<void>;
  /** Resolves to what the file holds afterwards. */
  save: () => Promise<string>;
}

/** The workbench, open on a project whose one task is `task`. */
export async function editTask(
  task: Files[string],
  options: WorkbenchOptions = {},
): Promise<TaskEditing> {
  const files = { 'task_definitions/shop.json': task, ...options.files };
  const { page, project } = await openWorkbench({ ...options, files });
  const file = join(project, 'task_definitions', 'shop.json');
  const onDisk = (): string => readFileSync(file, 'utf8');
  const inspector = page.getByRole('region', { name: 'Inspector' });
  await page.getByRole('button', { name: 'Save', exact: true }).waitFor();

  const selectStep = async (name: string): Promise<void> => {
    await page.keyboard.press('Control+k');
    await page.getByRole('dialog').getByRole('combobox').fill(name);
    await page.getByRole('dialog').getByRole('option', { name }).first().click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  };
  const save = async (): Promise<string> => {
    const unsaved = page.getByText('Unsaved', { exact: true });
    await unsaved.waitFor();
    await page.keyboard.press('Control+s');
    await unsaved.waitFor({ state: 'detached' });
    return onDisk();
  };
  return { page, inspector, file, onDisk, selectStep, save };
}
