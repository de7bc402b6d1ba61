// Reads Debian's dictionaries and manuals as documents of { url, title, text, lang }.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { load, settings } from './product.mjs';
import { fail } from './script.mjs';

const PACKAGES = {
  'dict-gcide': '/usr/share/dictd/gcide',
  'dict-wn': '/usr/share/dictd/wn',
  'linux-doc': '/usr/share/doc/linux-doc/html/_sources',
  'debian-handbook': '/usr/share/doc/debian-handbook/html',
  'postgresql-doc-15': '/usr/share/doc/postgresql-doc-15/html',
  'python3.11-doc': '/usr/share/doc/python3.11/html',
};
const HANDBOOKS = ['en-US', 'de-DE', 'es-ES', 'fr-FR', 'ru-RU', 'ja-JP', 'zh-CN', 'zh-TW'];
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

const missing = Object.entries(PACKAGES).filter(([, path]) => !existsSync(path) && !existsSync(`${path}.index`));
if (missing.length > 0) fail(`Texts are missing: apt-get install ${missing.map(([name]) => name).join(' ')}`);

const { extract } = await load('extract/extract.js');

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();
const numberOf = (digits) => [...digits].reduce((sum, digit) => sum * 64 + BASE64.indexOf(digit), 0);
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .sort();

/** A dictd index has a line for each headword: the word, and its entry's offset and length. */
function entriesOf(path, site) {
  const bytes = gunzipSync(readFileSync(`${path}.dict.dz`));
  const entries = new Map();
  const homonyms = new Map();
  for (const line of readFileSync(`${path}.index`, 'utf8').trim().split('\n')) {
    const [word, offset, length] = line.split('\t');
    if (entries.has(offset) || word.startsWith('00')) continue;
    const entry = bytes.toString('utf8', numberOf(offset), numberOf(offset) + numberOf(length));
    // Several headwords may lead to one entry, which begins with its own.
    const title = oneLine(/^\s*([^\\\n]*)/.exec(entry)[1]).slice(0, 80) || word;
    // GCIDE credits its source after every sense, on a line of its own.
    const text = oneLine(entry.replace(/^ *\[[^\]\n]*(?:Webster|WordNet|PJC)[^\]\n]*\] *$/gm, ''));
    const slug = title.toLowerCase().replace(/[^a-z0-9]+/g, '-');
    const seen = homonyms.get(slug) ?? 0;
    homonyms.set(slug, seen + 1);
    entries.set(offset, { url: `https://${site}/${slug}${seen ? `_${seen + 1}` : ''}`, title, text, lang: 'en' });
  }
  return [...entries.values()];
}

function kernelPages() {
  const folder = PACKAGES['linux-doc'];
  return filesIn(folder, '.rst.txt').map((name) => {
    const source = readFileSync(join(folder, name), 'utf8');
    const path = name.replace('.rst.txt', '');
    const title = /^(.*\p{L}.*)\n[=\-~*#^]{3,}$/mu.exec(source)?.[1] ?? path;
    const paragraphs = source.replace(/[=\-~*#^+]{4,}/g, ' ').split(/\n\s*\n/);
    const text = paragraphs.map(oneLine).filter(Boolean).join('\n');
    const lang = /^translations\/([a-z]{2})_/.exec(name)?.[1] ?? 'en';
    return { url: `https://kernel.example/${path}.html`, title: oneLine(title), text, lang };
  });
}

async function htmlPages(folder, base, lang) {
  const pages = [];
  for (const name of filesIn(folder, '.html').filter((name) => !/^(?:gen|book)index/.test(name))) {
    const url = `https://${base}/${name}`;
    const input = { bytes: readFileSync(join(folder, name)), url, contentType: 'text/html', agent: 'bench' };
    const { title, text } = await extract({ ...input, timezone: 'UTC', settings: settings.extract });
    pages.push({ url, title, text, lang });
  }
  return pages;
}

export function dictionaryEntries() {
  return [...entriesOf(PACKAGES['dict-gcide'], 'gcide.example'), ...entriesOf(PACKAGES['dict-wn'], 'wordnet.example')];
}

/** Whole pages, with a line for each paragraph. */
export async function manualPages() {
  const pages = kernelPages();
  pages.push(...(await htmlPages(PACKAGES['postgresql-doc-15'], 'postgresql.example', 'en')));
  pages.push(...(await htmlPages(PACKAGES['python3.11-doc'], 'python.example', 'en')));
  for (const name of HANDBOOKS) {
    const folder = join(PACKAGES['debian-handbook'], name);
    pages.push(...(await htmlPages(folder, `handbook.example/${name}`, name.slice(0, 2))));
  }
  return pages;
}
