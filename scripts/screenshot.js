import { bundle } from './build-node.js';

await bundle({ 'screenshot-workbench': 'scripts/screenshot-workbench.ts' });
await import('../dist/screenshot-workbench.js');
