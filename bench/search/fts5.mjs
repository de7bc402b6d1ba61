// SQLite FTS5 as an engine. What filters need is in a second file, so that the full-text index is weighed alone.
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { batchesOf } from './corpus.mjs';
import { searchedWords, spanOf, TITLE_WEIGHT, urlWords } from './peer-input.mjs';

function connect(folder) {
  const db = new Database(join(folder, 'text.sqlite'));
  db.prepare('ATTACH ? AS filters').run(join(folder, 'filters.sqlite'));
  db.pragma('mmap_size = 2000000000');
  db.pragma('cache_size = -262144');
  return db;
}

export const hasFts5 = (folder) => existsSync(join(folder, 'text.sqlite'));

export const fts5Bytes = (folder) => statSync(join(folder, 'text.sqlite')).size;

export async function buildFts5(folder, path) {
  mkdirSync(folder, { recursive: true });
  const db = connect(folder);
  db.exec(`
    CREATE VIRTUAL TABLE passages USING fts5(title, url, text, content = '', tokenize = 'porter unicode61');
    CREATE TABLE filters.facts (id INTEGER PRIMARY KEY, site TEXT, lang TEXT, date INTEGER);
    BEGIN`);
  const addText = db.prepare('INSERT INTO passages (rowid, title, url, text) VALUES (?, ?, ?, ?)');
  const addFacts = db.prepare('INSERT INTO facts VALUES (?, ?, ?, ?)');
  for await (const batch of batchesOf(path, 1000)) {
    for (const { id, title, url, text, site, lang, date } of batch) {
      addText.run(id, title, urlWords(url), text);
      addFacts.run(id, site, lang, date ? Date.parse(date) : null);
    }
  }
  db.exec(`INSERT INTO passages (passages) VALUES ('optimize'); COMMIT; VACUUM`);
  db.close();
}

function matchOf(kind, words) {
  if (kind === 'phrase') return `"${words.join(' ')}"`;
  if (kind === 'prefix') return `"${words[0]}"*`;
  return [...new Set(words)].map((word) => `"${word}"`).join(kind === 'all' ? ' AND ' : ' OR ');
}

function selection(query, words) {
  const { kind, site, lang, years } = query;
  const filters = [site && 'site = ?', lang && 'lang = ?', years && 'date >= ? AND date < ?'].filter(Boolean);
  const tables = filters.length > 0 ? 'passages CROSS JOIN facts ON id = passages.rowid' : 'passages';
  return {
    from: `FROM ${tables} WHERE ${['passages MATCH ?', ...filters].join(' AND ')}`,
    values: [matchOf(kind, words), site, lang, ...(years ? spanOf(years) : [])].filter(Boolean),
  };
}

/** `urls` are the documents' in the order of their ids. */
export function openFts5(folder, urls, { keepStopWords = false } = {}) {
  const db = connect(folder);
  const select = (query) => selection(query, keepStopWords ? query.words : searchedWords(query));
  function bestIds(query) {
    const { from, values } = select(query);
    const statement = db.prepare(`SELECT passages.rowid ${from} ORDER BY bm25(passages, ${TITLE_WEIGHT}) LIMIT 10`);
    return () => statement.pluck().all(values);
  }
  return {
    prepare(query) {
      const run = bestIds(query);
      return () => run().length;
    },
    find(query) {
      const { from, values } = select(query);
      const total = db.prepare(`SELECT count(*) ${from}`).pluck().get(values);
      return { total, urls: bestIds(query)().map((id) => urls[id - 1]) };
    },
    close: () => db.close(),
  };
}
