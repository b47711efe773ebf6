import { expect, it, vi } from 'vitest';
import { showReport, useLayout } from './layout.ts';
import { openTask } from './task-files.ts';

// The real editor, without the host and what needs a browser.
vi.mock('../backend/client.ts', () => {
  const file = { file: 'daily.json', text: '{}', version: '1', draft: null };
  return { call: async () => ({ ...file, fragments: [], problems: [], layout: [] }) };
});
vi.mock('./preferences.ts', () => ({ usePreferences: { getState: () => ({}) } }));

it.each([
  [true, 'report'],
  [false, 'canvas'],
])(
  'with a report on show, a task that opens unasked (%s) leaves the %s',
  async (isUnasked, centre) => {
    showReport('/runs/a/report.html');
    await openTask('daily', { isUnasked });
    expect(useLayout.getState().centre).toBe(centre);
  },
);
