import { ROOT, setUp } from './setup.mjs';

// Worker threads and the command line run from dist/, so the tests need a build.
await setUp({ dev: true, sqlite: true });

process.chdir(ROOT);
process.argv.splice(2, 0, 'run');
await import('../node_modules/vitest/vitest.mjs');
