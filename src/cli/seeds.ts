import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { messageOf, UsageError } from '../config/errors.ts';
import { digits } from '../server/readable.ts';
import { seedUrl } from '../url/seed.ts';
import { type SourceFlags, sourceOptionsOf } from './options.ts';
import { note } from './terminal.ts';

/** The URL schemes that plugins add. */
type Schemes = readonly string[] | undefined;

const MAX_NAMED_LINES = 20;
const MAX_LIST_BYTES = 200e6;

/** The lists in a folder, without what editors, Hadoop and desktops leave beside them. */
async function listsAt(path: string): Promise<string[]> {
  if (path === '-') return [path];
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file or folder' : messageOf(error);
    throw new UsageError(`cannot read the seed list ${path}: ${cause}`);
  });
  if (found.size > MAX_LIST_BYTES) throw new UsageError(`the seed list ${path} is over 200 MB; split it into several`);
  if (!found.isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true });
  const names = entries
    .filter((entry) => !/^[._#]|~$|\.(?:bak|swp)$|^(?:thumbs\.db|desktop\.ini)$/i.test(entry.name))
    .map((entry) => entry.name);
  return (await Promise.all(names.sort().map((name) => listsAt(join(path, name))))).flat();
}

/** A path in a list is taken from the list's own folder. */
function entryUrl(text: string, list: string, schemes: Schemes): string {
  if (text === '') throw new UsageError('it has no URL');
  const path = resolve(dirname(list), text);
  return seedUrl(/^\.{1,2}(?:[/\\]|$)/.test(text) || existsSync(path) ? path : text, undefined, schemes);
}

async function readList(list: string, schemes: Schemes): Promise<string[]> {
  const [{ decodeUserFile }, { parseSeedList }] = await Promise.all([
    import('../extract/user-text.ts'),
    import('./seed-list.ts'),
  ]);
  const name = list === '-' ? 'standard input' : list;
  const text = decodeUserFile(await (list === '-' ? buffer(process.stdin) : readFile(list)));
  if (text.startsWith('PK\x03\x04') || text.includes('\x01')) {
    note(`freshet: ${name} is not a text file; save it as CSV or plain text`);
    return [];
  }
  const seeds: string[] = [];
  let bad = 0;
  for (const entry of parseSeedList(text, list)) {
    try {
      seeds.push(entryUrl(entry.text, list, schemes));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (++bad <= MAX_NAMED_LINES) note(`freshet: ${name}, line ${entry.line} is left out: ${error.message}`);
    }
  }
  if (bad > MAX_NAMED_LINES) note(`freshet: ${name}: ${digits(bad - MAX_NAMED_LINES)} more lines are left out`);
  return seeds;
}

/** The seeds of a command: its operands, then those of each `--seeds`. A bad line is named, and the rest are kept. */
export async function seedsOf(urls: readonly string[], flags: SourceFlags, schemes: Schemes): Promise<string[]> {
  const { seeds: paths = [] } = flags;
  if (urls.length + paths.length === 0 && Object.values(sourceOptionsOf(flags)).some((value) => value !== undefined)) {
    throw new UsageError('options such as --depth and --tag are stored with a seed; name the seed that they are for');
  }
  const groups = [urls.map((url) => seedUrl(url, undefined, schemes))];
  for (const path of paths) {
    const before = groups.length;
    for (const list of await listsAt(path)) groups.push(await readList(list, schemes));
    if (groups.slice(before).every((group) => group.length === 0)) {
      throw new UsageError(`${path === '-' ? 'standard input' : path} holds no seeds; put one URL on each line`);
    }
  }
  return [...new Set(groups.flat())];
}
