import { existsSync } from 'node:fs';

/** Without the scrcpy server an installed app would fall back to screencap wherever it is offline. */
export default function beforePack() {
  if (existsSync(new URL('../dist/vendor/scrcpy-server', import.meta.url))) return;
  throw new Error('The scrcpy server is missing. Run "npm run installers", which fetches it.');
}
