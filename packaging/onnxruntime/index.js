// The entry of the copy of onnxruntime-node that scripts/vendor.js makes.
const { existsSync } = require('node:fs');
const path = require('node:path');

if (!existsSync(path.join(__dirname, 'bin', 'napi-v6', process.platform, process.arch))) {
  throw new Error(
    `this copy of Playproof has no ONNX Runtime for ${process.platform} on ${process.arch}. ` +
      'Install one that was packed on such a system, or from its git repository',
  );
}

module.exports = require('./dist/index.js');
