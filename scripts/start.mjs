import { join } from 'node:path';
import { ROOT, setUp } from './setup.mjs';

await setUp({ dev: false, sqlite: true });

// npm moves to the project's root, but the user's paths start from where they stood.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

// In this process, so that signals need no passing on.
process.argv.splice(2, 0, 'serve', '--sample', join(ROOT, 'docs'));
await import('../dist/cli/main.js');
