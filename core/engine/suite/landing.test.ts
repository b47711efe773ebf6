import { expect, it } from 'vitest';
import { rows } from '../../../testing/scripted-phone.ts';
import { phoneShowing } from '../../../testing/scripted-run.ts';
import { PlayproofError } from '../../base/errors.ts';
import { configSchema } from '../../model/config.ts';
import { landingSchema } from '../../model/suite/suite.ts';
import { Journal } from '../journal.ts';
import { awaitLanding } from './landing.ts';

function land(phone, written = { type: 'ocr', expected: 'Lobby' }) {
  const { clock, recognizer } = phone;
  const context = {
    task: {},
    config: configSchema.parse({}),
    phone,
    recognizer,
    clock,
    journal: new Journal(clock, () => {}),
    signal: new AbortController().signal,
  };
  return clock.run(awaitLanding(landingSchema.parse(written), context));
}

it('lands on the frame that shows it', async () => {
  const phone = phoneShowing(rows('Shop'));
  phone.show(rows('Lobby'), 700);
  expect(await land(phone)).toBeUndefined();
  expect(phone.clock.now()).toBe(700);
});

it('gives up at its timeout, with what showed instead and no input sent', async () => {
  const phone = phoneShowing(rows('Shop'));
  const missed = await land(phone);
  expect(missed.reason).toMatch(/did not show in 8000 ms.*Lobby/);
  expect(missed.frame).toBeDefined();
  expect([phone.clock.now(), phone.sent]).toEqual([8000, []]);
});

it('has not landed where it could not look', async () => {
  const missed = await land(phoneShowing(rows('Lobby')), { type: 'template', template: 'x' });
  expect(missed.reason).toContain('could not be looked for');
});

it('throws when the device is lost', async () => {
  const phone = phoneShowing(rows('Shop'));
  phone.clock.at(100, () => phone.loss.abort(new PlayproofError('device-lost', 'Gone')));
  await expect(land(phone)).rejects.toMatchObject({ code: 'device-lost' });
});
