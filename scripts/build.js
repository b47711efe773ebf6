import buildNode from './build-node.js';
import buildRenderer from './build-renderer.js';

await buildNode();
await buildRenderer();
