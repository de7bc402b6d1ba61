// The shapes of Nutch 1.2's answers.
import type { NutchHit, NutchPage, NutchSearch } from './hits.ts';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const NAMESPACES =
  'xmlns:nutch="http://www.nutch.org/opensearchrss/1.0/" xmlns:opensearch="http://a9.com/-/spec/opensearchrss/1.0/"';
const ELLIPSIS = '<span class="ellipsis"> ... </span>';
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For HTML and XML alike. It drops the characters that XML cannot hold. */
const escaped = (text: string): string =>
  text.replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '').replace(/[&<>"]/g, (mark) => ENTITIES[mark]);

const leaf = (name: string, value: string | number | boolean | undefined): string =>
  value === undefined ? '' : `<${name}>${escaped(String(value))}</${name}>\n`;

const keyOf = ({ url }: NutchHit): string => Buffer.from(url).toString('base64url');

function summaryHtml({ snippet, highlights }: NutchHit): string {
  const marked = highlights.map(([from, to], at) => {
    const before = snippet.slice(highlights[at - 1]?.[1] ?? 0, from);
    return `${escaped(before)}<span class="highlight">${escaped(snippet.slice(from, to))}</span>`;
  });
  return (marked.join('') + escaped(snippet.slice(highlights.at(-1)?.[1] ?? 0))).replace(/^… ?| ?…$/g, ELLIPSIS);
}

const plainSummary = ({ snippet }: NutchHit): string => snippet.replace(/^… ?| ?…$/g, ' ... ');

/** `base` is the server's address, with no slash at its end. */
export function openSearchRss(asked: NutchSearch, lang: string | undefined, page: NutchPage, base: string): string {
  const { query, start, sort, reverse, dedupField, hitsPerDup } = asked;
  const address = (path: string, parameters: Record<string, string | number | boolean | undefined>): string => {
    const given = Object.entries(parameters).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    );
    return `${base}/${path}?${new URLSearchParams(given as [string, string][])}`;
  };
  const kept = { query, hitsPerPage: page.rows, lang, sort, reverse: sort && reverse, dedupField };
  const item = (hit: NutchHit): string => {
    const { title, url, ...others } = hit.stored;
    const id = { idx: 0, id: keyOf(hit) };
    const more = hit.moreFromSite
      ? address('opensearch', { ...kept, query: `site:${hit.site} ${query}`, hitsPerSite: 0 })
      : undefined;
    return `<item>\n${[
      leaf('title', title || url),
      leaf('description', summaryHtml(hit)),
      leaf('link', url),
      leaf('nutch:site', hit.site),
      leaf('nutch:cache', address('cached.jsp', id)),
      leaf('nutch:explain', address('explain.jsp', { ...id, query, lang })),
      leaf('nutch:moreFromSite', more),
      ...Object.entries(others).map(([name, value]) => leaf(`nutch:${name}`, value)),
    ].join('')}</item>\n`;
  };
  const isFolded = !page.hasMore && hitsPerDup > 0 && page.total > start + page.hits.length;
  const channel = [
    leaf('title', `Nutch: ${query}`),
    leaf('description', `Nutch search results for query: ${query}`),
    leaf('link', address('search.jsp', { ...kept, start, hitsPerDup })),
    leaf('opensearch:totalResults', page.total),
    leaf('opensearch:startIndex', start),
    leaf('opensearch:itemsPerPage', page.rows),
    leaf('nutch:query', query),
    leaf(
      'nutch:nextPage',
      page.hasMore ? address('opensearch', { ...kept, start: start + page.rows, hitsPerDup }) : undefined,
    ),
    leaf('nutch:showAllHits', isFolded ? address('opensearch', { ...kept, hitsPerDup: 0 }) : undefined),
    ...page.hits.map(item),
  ];
  return `${DECLARATION}<rss ${NAMESPACES} version="2.0">\n<channel>\n${channel.join('')}</channel>\n</rss>\n`;
}

export interface Shown {
  lang: string;
  withSummary: boolean;
  /** None is all. */
  fields: string[];
}

export interface SearchAnswer {
  query: string;
  lang: string;
  sort: string | null;
  reverse: boolean;
  start: number;
  end: number;
  rows: number;
  totalhits: number;
  withSummary: boolean;
  fields?: string;
  documents: { indexno: number; indexkey: string; summary?: string; fields: Record<string, string[]> }[];
}

export function searchAnswer(
  { query, sort, reverse, start }: NutchSearch,
  shown: Shown,
  page: NutchPage,
): SearchAnswer {
  const { lang, withSummary, fields } = shown;
  const documents = page.hits.map((hit) => {
    const picked = Object.entries(hit.stored).filter(([name]) => fields.length === 0 || fields.includes(name));
    const values = Object.fromEntries(picked.map(([name, value]) => [name, [value]]));
    return { indexno: 0, indexkey: keyOf(hit), ...(withSummary && { summary: plainSummary(hit) }), fields: values };
  });
  const counts = { start, end: start + documents.length, rows: page.rows, totalhits: page.total };
  return {
    query,
    lang,
    sort: sort ?? null,
    reverse,
    ...counts,
    withSummary,
    ...(fields.length > 0 && { fields: fields.join(',') }),
    documents,
  };
}

/** Front ends put its summaries and values straight into their pages, so those are escaped as HTML first. */
export function searchXml(answer: SearchAnswer): string {
  const names = [
    'query',
    'totalhits',
    'lang',
    'sort',
    'reverse',
    'start',
    'end',
    'rows',
    'totalhits',
    'withSummary',
    'fields',
  ] as const;
  const search = names.map((name) => leaf(name, answer[name] ?? undefined)).join('');
  const documents = answer.documents.map(({ indexno, indexkey, summary, fields }) => {
    const values = Object.entries(fields).map(
      ([name, [value]]) => `<field name="${name}">${leaf('value', escaped(value)).trim()}</field>\n`,
    );
    const shown = leaf('summary', summary && escaped(summary));
    return `<document indexno="${indexno}" indexkey="${indexkey}">\n${shown}<fields>\n${values.join('')}</fields>\n</document>\n`;
  });
  return `${DECLARATION}<results>\n<search>\n${search}</search>\n<documents>\n${documents.join('')}</documents>\n</results>\n`;
}
