import { bundle } from './build-node.js';

await bundle({ 'bench/label-demo-game': 'scripts/label-demo-game.ts' });
await import('../dist/bench/label-demo-game.js');
