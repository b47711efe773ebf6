// Copies into dist/vendor the little that Playproof needs of some packages, so that whoever installs
// it gets neither the rest of them nor their install scripts, which download from other hosts.
import { copyFileSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesIn } from './files-in.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const installed = (path) => join(root, 'node_modules', path);
const vendored = (...path) => join(root, 'dist', 'vendor', ...path);

const FONTS = {
  fredoka: ['latin-600'],
  nunito: ['latin-700', 'latin-800'],
  'noto-sans-sc': ['chinese-simplified-700'],
};

export default function vendor() {
  for (const [family, faces] of Object.entries(FONTS)) {
    const folder = installed(`@fontsource/${family}`);
    copy(join(folder, 'LICENSE'), vendored('fonts', `${family}-LICENSE`));
    for (const face of faces) {
      const file = join(folder, 'files', `${family}-${face}-normal.woff2`);
      copy(file, vendored('fonts', basename(file)));
    }
  }

  // Its JavaScript is bundled, and its addon is a package of its own.
  copy(installed('node-av/LICENSE.md'), vendored('node-av-LICENSE.md'));

  const runtime = installed('onnxruntime-node');
  const system = process.env.PLAYPROOF_SYSTEMS === 'all' ? [] : [process.platform, process.arch];
  const parts = [join(runtime, 'dist'), join(runtime, 'bin', 'napi-v6', ...system)];
  for (const file of parts.flatMap(filesIn).filter((each) => !/\.(map|ts)$/.test(each)))
    copy(file, vendored('onnxruntime', relative(runtime, file)));
  for (const name of readdirSync(join(root, 'packaging', 'onnxruntime')))
    copy(join(root, 'packaging', 'onnxruntime', name), vendored('onnxruntime', name));
}

/** A running process may have the old file open, so the new one takes its place whole. */
function copy(from, to) {
  const [source, target] = [statSync(from), statSync(to, { throwIfNoEntry: false })];
  if (target?.size === source.size && target.mtimeMs >= source.mtimeMs) return;
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, `${to}.${process.pid}`);
  renameSync(`${to}.${process.pid}`, to);
}
