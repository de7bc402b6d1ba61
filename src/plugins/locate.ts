// Finds the module of each plugin that the settings name.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, UsageError } from '../config/errors.ts';
import { isTable } from '../config/plugin-kinds.ts';
import type { Settings } from '../config/settings.ts';

const PACKAGE = /^((?:@[\w.-]+\/)?\w[\w.-]*)(\/.+)?$/;
const CONDITIONS = ['node', 'import', 'default'];

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
const pathFrom = (base: string, written: string): string =>
  resolve(
    base,
    written.replace(/^~(?=[/\\])/, () => homedir()),
  );

/** Node offers no way to resolve an import from another folder, and `require` misses import-only packages. */
function exported(exports: unknown, subpath: string): string | undefined {
  if (typeof exports === 'string') return subpath === '.' ? exports : undefined;
  if (Array.isArray(exports)) return exports.map((one) => exported(one, subpath)).find(Boolean);
  if (!isTable(exports)) return undefined;
  if (subpath in exports) return exported(exports[subpath], '.');
  const conditions = Object.keys(exports).filter((key) => CONDITIONS.includes(key));
  return conditions.map((key) => exported(exports[key], subpath)).find(Boolean);
}

function manifestIn(folder: string): { exports?: unknown; main?: unknown } {
  const path = join(folder, 'package.json');
  try {
    return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) ?? {}) : {};
  } catch (error) {
    throw new UsageError(`cannot read the plugin's ${path}: ${messageOf(error).split('\n')[0]}`);
  }
}

function moduleIn(folder: string, subpath = '.'): string | undefined {
  const { exports, main } = manifestIn(folder);
  const usual = subpath === '.' ? [main, `${main}.js`, 'index.mjs', 'index.js'] : [subpath];
  const names = [exported(exports, subpath), ...usual].filter((name) => typeof name === 'string');
  return names.map((name) => join(folder, name)).find(isFile);
}

function moduleNamed(written: string, base: string): string {
  const path = pathFrom(base, written);
  if (isFile(path)) return path;
  const [, name, rest = ''] = PACKAGE.exec(written) ?? [];
  const places = name ? (createRequire(join(base, 'package.json')).resolve.paths(name) ?? []) : [];
  const folder = isFolder(path) ? path : places.map((place) => join(place, name)).find(isFolder);
  if (!folder) {
    const orPackage = name ? `, and no package of that name is installed for ${base}` : '';
    throw new UsageError(`plugins.load names ${written}, but there is no ${path}${orPackage}`);
  }
  const found = moduleIn(folder, folder === path ? '.' : `.${rest}`);
  if (found) return found;
  throw new UsageError(`plugins.load names ${written}, but ${folder} has no module; add an index.js or a package.json`);
}

function modulesIn(folder: string): string[] {
  if (!isFolder(folder)) throw new UsageError(`plugins.folders names ${folder}, which is not a folder`);
  const names = readdirSync(folder).filter((name) => !/^[._]|^node_modules$/.test(name));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (isFolder(path)) return moduleIn(path) ?? [];
    return /\.m?js$/.test(name) && isFile(path) ? path : [];
  });
}

/** Absolute paths in the order of loading, each once. */
export function locatePlugins({ load, folders, base }: Settings['plugins']): string[] {
  const paths = [
    ...load.map((written) => moduleNamed(written, base)),
    ...folders.flatMap((written) => modulesIn(pathFrom(base, written))),
  ];
  return [...new Set(paths.map((path) => realpathSync(path)))];
}
