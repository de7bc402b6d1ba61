import { build, canBuild, setUp } from './setup.mjs';

// npm also runs this at the end of its own install. A second one must not start then, and --omit=dev leaves no compiler.
const isInstalling =
  process.env.npm_lifecycle_event === 'prepare' && !['pack', 'publish'].includes(process.env.npm_command);

if (!isInstalling) await setUp({ dev: true, sqlite: false });
else if (canBuild()) await build();
