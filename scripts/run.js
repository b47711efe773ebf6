// Runs one of the TypeScript scripts in this folder, which Node 20 cannot by itself.
import { bundle } from './build-node.js';

const [name] = process.argv.splice(2, 1);
await bundle({ [`scripts/${name}`]: `scripts/${name}.ts` }, 'scripts/chunks');
await import(`../dist/scripts/${name}.js`);
