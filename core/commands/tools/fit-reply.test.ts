import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitReply } from './fit-reply.ts';

it('cuts what is largest, keeps the rest, and says what it cut', () => {
  const reply = { ok: true, findings: ['crash'], steps: Array.from({ length: 500 }, () => 'step') };
  const fitted = fitReply(reply, 1000);
  expect(fitted).toMatchObject({ ok: true, findings: ['crash'], truncated_fields: ['steps'] });
  expect(fitReply(reply)).toBe(reply);
});

it('brings any reply within the limit', () => {
  const property = fc.property(
    fc.dictionary(fc.string(), fc.jsonValue({ size: 'medium' })),
    (reply) => {
      const { truncated_fields: _cut, ...fitted } = fitReply(reply, 200);
      expect(Buffer.byteLength(JSON.stringify(fitted))).toBeLessThanOrEqual(200);
    },
  );
  fc.assert(property, { seed: 1 });
});
