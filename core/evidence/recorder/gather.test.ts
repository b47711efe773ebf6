import { expect, it } from 'vitest';
import { configSchema } from '../../model/config.ts';
import { gatherLog } from './gather.ts';
import { LogWindow } from './log-window.ts';

it("keeps the lines between the app's start and the finding apart", async () => {
  const log = new LogWindow(60_000);
  for (const [at, line] of ['old crash', 'asked', 'later'].entries()) {
    log.add({ time: '', pid: 1, level: 'E', tag: 'Game', message: line, line }, at * 1000);
  }
  const gathered = await gatherLog({
    finding: {},
    at: 1500,
    appBegunAt: 500,
    flight: { log, settings: configSchema.parse({}).findings },
    files: { write: async (name) => name },
    secrets: [],
    noMoreToCome: AbortSignal.abort(),
  });
  expect(gathered).toMatchObject({
    log_excerpt: ['old crash', 'asked', 'later'],
    log_lead_up: ['asked'],
  });
});
