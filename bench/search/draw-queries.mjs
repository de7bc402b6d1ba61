// Draws queries from running text, so a word is asked for about as often as it is written.
// A query is { kind, words, site?, lang?, years? }, which each engine puts in its own language.
import { load } from './product.mjs';
import { seeded } from './random.mjs';

const { STOP_WORDS } = await load('text/stop-words.js');

const QUERIES = 2000;
const COMMON_WORDS = 300;
const PROSE = /(?<!\S)[A-Za-z][a-z]*(?:,? [A-Za-z][a-z]*)+(?=[\s.,;:]|$)/g;
const CHINESE = /\p{sc=Han}{10,25}/gu;
const JAPANESE = /(?<=[、。\s])[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{12,35}/gu;

const isContent = (word) => word.length > 2 && !STOP_WORDS.has(word);
const siteOf = ({ url }) => new URL(url).hostname;

/** From `least` to `most` words in a row, out of one clause. */
function wordsInARow(random, document, least, most) {
  const clauses = (document.text.match(PROSE) ?? []).map((clause) => clause.toLowerCase().split(/,? /));
  const length = random.between(least, most);
  const words = random.pick(clauses.filter((clause) => clause.length >= length)) ?? [];
  const from = random.between(0, words.length - length);
  return words.slice(from, from + length);
}

function contentWords(random, document, count) {
  const words = new Set(wordsInARow(random, document, 6, 12).filter(isContent));
  return words.size >= count ? random.shuffled(words).slice(0, count) : undefined;
}

function commonWords(documents) {
  const random = seeded(2);
  const counts = new Map();
  for (let drawn = 0; drawn < 100_000; drawn++) {
    const words = contentWords(random, random.pick(documents), 2) ?? [];
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, COMMON_WORDS);
}

/** For each class, a function that tries to draw a query. It has failed if the query has no words. */
function drawers(random, passages, longPages) {
  const inLanguage = (wanted, documents = passages) => documents.filter(({ lang }) => lang === wanted);
  const [english, englishPages] = [inLanguage('en'), inLanguage('en', longPages)];
  const manuals = english.filter(({ url }) => url.includes('?part='));
  const common = commonWords(english);
  const some = (least, most, document = random.pick(english)) =>
    contentWords(random, document, random.between(least, most));
  const inARow = (documents, least, most) => {
    const words = wordsInARow(random, random.pick(documents), least, most);
    return words.filter(isContent).length >= 2 ? words : undefined;
  };
  const onSite = (document) => ({ words: some(2, 3, document), site: siteOf(document) });
  const inYears = (first) => ({ words: some(2, 3), lang: 'en', years: [first, first + 2] });
  const filters = [
    () => onSite(random.pick(english)),
    () => onSite(random.pick(manuals)),
    () => inYears(random.between(2015, 2022)),
  ];
  const unspaced = (documents, pattern) => () => {
    const clause = random.pick(random.pick(documents).text.match(pattern) ?? []);
    return { kind: 'sentence', words: clause && [clause] };
  };
  return {
    term: () => ({ kind: 'any', words: some(1, 1) }),
    and: () => ({ kind: 'all', words: some(2, 3) }),
    or: () => ({ kind: 'any', words: some(2, 4) }),
    sentence: () => ({ kind: 'sentence', words: inARow(english, 8, 15) }),
    phrase: () => ({ kind: 'phrase', words: inARow(english, 2, 4) }),
    prefix() {
      const [word = ''] = some(1, 1) ?? [];
      return { kind: 'prefix', words: word.length >= 7 ? [word.slice(0, random.between(3, 5))] : undefined };
    },
    filtered: () => ({ kind: 'any', ...random.pick(filters)() }),
    common: () => ({ kind: 'any', words: [random.pick(common)] }),
    chinese: unspaced(inLanguage('zh'), CHINESE),
    japanese: unspaced(inLanguage('ja'), JAPANESE),
    long: () => ({ kind: 'sentence', words: inARow(englishPages, 8, 15) }),
  };
}

export function drawQueries(passages, longPages) {
  const classes = Object.entries(drawers(seeded(3), passages, longPages)).map(([name, draw]) => {
    const queries = [];
    for (let tries = 0; queries.length < QUERIES; tries++) {
      if (tries > QUERIES * 1000) throw new Error(`the corpus is too small for ${name} queries`);
      const query = draw();
      if (query.words) queries.push(query);
    }
    return [name, queries];
  });
  return Object.fromEntries(classes);
}
