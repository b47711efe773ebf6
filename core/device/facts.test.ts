import { expect, it } from 'vitest';
import { parseAppBuild, parseProperties } from './facts.ts';

it.each([
  ['Google', 'Pixel 7', 'Google Pixel 7'],
  ['OnePlus', 'ONEPLUS A6013', 'ONEPLUS A6013'],
  ['', '', null],
])('names a phone by %j and %j', (maker, model, name) => {
  const text =
    `[ro.build.version.release]: [14]\r\n[ro.product.manufacturer]: [${maker}]\r\n` +
    `[ro.product.model]: [${model}]\r\n`;
  expect(parseProperties(text)).toEqual({ model: name, android: '14' });
});

const listing = (code, name) =>
  `  Package [com.game] (1f):\n    versionCode=${code} minSdk=24\n    versionName=${name}\n`;

it.each([
  [`${listing(9, '2.0 beta')}Hidden system packages:\n${listing(1, '1.0')}`, 9, '2.0 beta'],
  [listing(3, 'null'), 3, null],
  ['Unable to find package: com.game', null, null],
])('reads the version in use from %j', (text, version_code, version_name) => {
  const app = parseAppBuild(text, 'com.game');
  expect(app).toEqual({ package: 'com.game', version_code, version_name });
});
