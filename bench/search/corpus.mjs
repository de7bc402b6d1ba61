// The cached corpus and its queries.
import { execFileSync } from 'node:child_process';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { CACHE } from './script.mjs';

export const PASSAGES = 260_000;
export const MIX = ['term', 'and', 'or', 'sentence', 'phrase', 'prefix', 'filtered'];
/** The classes that are asked of the passages. `long` is asked of the long pages. */
export const PASSAGE_CLASSES = [...MIX, 'common', 'chinese', 'japanese'];

export function openCorpus(passages) {
  const folder = join(CACHE, 'search', String(passages));
  if (!existsSync(join(folder, 'queries.json'))) {
    console.error(`Making the corpus in ${folder}`);
    // In a process of its own, so that it adds nothing to this one's peak memory.
    const script = fileURLToPath(new URL('make-corpus.mjs', import.meta.url));
    try {
      execFileSync(process.execPath, [script, folder, String(passages)], { stdio: 'inherit' });
    } catch (error) {
      process.exit(error.status ?? 1);
    }
  }
  const drawn = JSON.parse(readFileSync(join(folder, 'queries.json'), 'utf8'));
  return {
    passages: join(folder, 'passages.jsonl'),
    longPages: join(folder, 'long-pages.jsonl'),
    /** For each class, up to `count` queries to time, and others to warm up with. */
    queries: (classes, count) => classes.map((name) => ({ name, ...split(drawn[name], count) })),
  };
}

function split(queries, count) {
  const timed = queries.slice(0, Math.min(count, queries.length / 2));
  const taken = new Set(timed.map((query) => JSON.stringify(query)));
  const others = queries.slice(queries.length / 2);
  const unseen = others.filter((query) => !taken.has(JSON.stringify(query)));
  return { timed, warmUp: unseen.length > 0 ? unseen : others };
}

/** The documents of a file, each with its line number as `id`, and with its `site`. */
export async function* batchesOf(path, size) {
  let batch = [];
  let id = 0;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const document = JSON.parse(line);
    batch.push({ ...document, id: ++id, site: document.url.split('/')[2] });
    if (batch.length < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
