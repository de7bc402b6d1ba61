// A query in Nutch's language, as one in Freshet's. Nutch has no OR, brackets or wildcards, and needs every clause.

const STOP_WORDS = new Set(
  'a and are as at be but by for if in into is it no not of on or s such t that the their then there these they this to was will with'.split(
    ' ',
  ),
);
const CLAUSE = /([+-]?)(?:(site|url|lang|type|date):(?=\S))?(?:"([^"]*)"?|([^\s"]+))/g;
/** Words that these marks join are a phrase. */
const COMPOUND = /[\p{L}\p{N}\p{M}_&]+(?:[-+./:@']+[\p{L}\p{N}\p{M}_&]+)*(?:\+\+|#)?/gu;
/** To Nutch, U.S.A. and USA are one word. */
const ACRONYM = /^(?:[A-Z]{2,5}|[a-zA-Z](?:\.[a-zA-Z])+)$/;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+$/u;

function fieldClause(field: string, value: string): string {
  if (field === 'site') return `host:"${value}"`;
  // Nutch also knows a type by its media type.
  return `${field}:"${field === 'type' ? value.replace(/^.*\//, '').replace(/^plain$/, 'text') : value}"`;
}

function wordClauses(sign: string, text: string): string[] {
  return (text.match(COMPOUND) ?? []).flatMap((word, at) => {
    const own = at === 0 ? sign : '';
    if (own === '' && STOP_WORDS.has(word.toLowerCase())) return [];
    if (own === '' && UNSPACED.test(word)) return word;
    if (ACRONYM.test(word)) {
      const letters = [...word.replaceAll('.', '').toLowerCase()];
      return `${own || '+'}("${letters.join('')}" OR "${letters.join('.')}")`;
    }
    return /^[\p{L}\p{N}\p{M}]+$/u.test(word) ? `${own || '+'}${word.toLowerCase()}` : `${own || '+'}"${word}"`;
  });
}

/** To be searched with `match: 'all'`. */
export function freshetQuery(query: string): string {
  const clauses = [...query.matchAll(CLAUSE)].flatMap(([, sign, field, phrase, words]) => {
    if (field) return (sign === '-' ? '-' : '') + fieldClause(field, phrase ?? words);
    return phrase === undefined ? wordClauses(sign, words) : `${sign || '+'}"${phrase}"`;
  });
  return clauses.join(' ');
}
