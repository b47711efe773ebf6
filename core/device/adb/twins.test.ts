import { expect, it } from 'vitest';
import { twinsAmong } from './twins.ts';

const MDNS = 'adb-A-x1._adb-tls-connect._tcp';
const listed = (serial, number, wifiAddress, more = '') => ({
  serial,
  properties: `[ro.serialno]: [${number}]\n${more}`,
  wifiAddress,
});

it('knows one phone by its cable, its address and its announced name', () => {
  const twins = twinsAmong(
    ['10.0.0.5:5555', MDNS, 'A'].map((each) => listed(each, 'A', '10.0.0.5')),
  );
  expect(Object.fromEntries(twins)).toEqual({ '10.0.0.5:5555': 'A', [MDNS]: 'A' });
});

it.each([
  [
    'phones with one serial number',
    [listed('A', 'A', '10.0.0.5'), listed('10.0.0.6:5555', 'A', '10.0.0.6')],
  ],
  [
    'phones with one address on two networks',
    [listed('A', 'A', '10.0.0.5'), listed('10.0.0.5:5555', 'B', '10.0.0.5')],
  ],
  ['phones with no Wi-Fi address', [listed('A', 'A'), listed(MDNS, 'A')]],
  ['cloned emulators', [1, 2].map((port) => listed(`127.0.0.1:${port}`, 'E', '10.0.2.15'))],
  [
    'announced emulators',
    [1, 2].map((at) => listed(at + MDNS, 'E', '10.0.2.16', '[ro.boot.qemu]: [1]')),
  ],
])('keeps %s apart', (_, identities) => {
  expect(twinsAmong(identities).size).toBe(0);
});
