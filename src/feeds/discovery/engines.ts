// Asks one search engine.
import { unescape as decodePercents } from 'node:querystring';
import { type SearchEngine, TEMPLATE_PARAMETER } from '../../config/engines.ts';
import { FreshetError, messageOf } from '../../config/errors.ts';
import type { Reply, Setback } from '../../crawl/fetch/errands.ts';
import { readInputOf } from '../../crawl/fetch/page-fetch.ts';
import type { FeedParts } from '../parts.ts';
import { complaintIn, resultsIn } from './json-results.ts';
import type { Queries } from './queries.ts';
import { withinTime } from './time-limit.ts';

const ACCEPT = 'application/json,application/rss+xml;q=0.9,application/atom+xml;q=0.9,*/*;q=0.5';
const COUNT = 20;
const MAX_BYTES = 2_000_000;
/** For all of an engine's queries. */
const ENGINE_MS = 15_000;

const isTemplate = ({ address }: SearchEngine): boolean => address.includes('{searchTerms');

function queryUrl(engine: SearchEngine, text: string, language: string | undefined): URL {
  if (!isTemplate(engine)) {
    const url = new URL(engine.address);
    url.pathname = url.pathname.replace(/(?:\/search)?\/*$/, '/search');
    url.searchParams.set('q', text);
    url.searchParams.set('format', 'json');
    return url;
  }
  const values = new Map(
    Object.entries({
      ...{ searchTerms: text, count: COUNT, startIndex: 1, startPage: 1, language },
      ...{ inputEncoding: 'UTF-8', outputEncoding: 'UTF-8' },
    }),
  );
  // Only the language can be both required and unknown, and * is OpenSearch's word for any.
  const fill = (_: string, name: string, mayLack?: string): string =>
    encodeURIComponent(values.get(name) ?? (mayLack ? '' : '*'));
  return new URL(engine.address.replace(TEMPLATE_PARAMETER, fill));
}

function causeOf(engine: SearchEngine, { reason, message }: Setback): string {
  if (reason === 'bad-redirect') return 'It redirects to an address that cannot be used.';
  if (isTemplate(engine)) return /^http-40[13]$/.test(reason) ? `${message} Check its key.` : message;
  if (reason === 'http-403') return `${message} Add json to search.formats in SearXNG's settings.yml.`;
  if (reason === 'http-429') return `${message} SearXNG's limiter lets few JSON requests through; turn it off.`;
  return reason === 'http-404' ? `${message} If it is no SearXNG, write its address with {searchTerms}.` : message;
}

function jsonOf(body: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}

async function resultsOf({ readers, config }: FeedParts, { url, response }: Reply): Promise<string[]> {
  const json = jsonOf(response.body);
  if (json !== undefined) {
    const results = resultsIn(json);
    const complaint = results.length === 0 && complaintIn(json);
    if (complaint) throw new FreshetError(complaint);
    return results;
  }
  const reading = await readers.entries(readInputOf(url, response, config.forUrl(url)));
  if (reading.kind === 'feed') return reading.entries.flatMap(({ link }) => link ?? []);
  throw new FreshetError(`Its answer is ${reading.page?.type === 'html' ? 'a web page, ' : ''}not JSON, RSS or Atom.`);
}

async function search(parts: FeedParts, engine: SearchEngine, url: URL, signal: AbortSignal): Promise<string[]> {
  const login = url.username && Buffer.from(decodePercents(`${url.username}:${url.password}`)).toString('base64');
  const headers = { ...(login && { Authorization: `Basic ${login}` }), ...engine.headers };
  const reply = await parts.errands.run({
    ...{ url: url.origin + url.pathname + url.search, credentials: { origin: url.origin, headers } },
    ...{ accept: ACCEPT, maxBytes: MAX_BYTES, mayBePrivate: true, robots: false, urgent: true, signal },
  });
  if (!reply.ok) throw new FreshetError(causeOf(engine, reply));
  return resultsOf(parts, reply);
}

/** A ranking for each query that was answered. The first failure ends it. */
export function askEngine(
  parts: FeedParts,
  engine: SearchEngine,
  { texts, language }: Queries,
  outer: AbortSignal | undefined,
): Promise<{ rankings: string[][]; failure?: string }> {
  const urls = texts.map((text) => queryUrl(engine, text, language));
  return withinTime(ENGINE_MS, outer, async (signal) => {
    const rankings: string[][] = [];
    try {
      for (const url of urls) rankings.push(await search(parts, engine, url, signal));
      return { rankings };
    } catch (error) {
      outer?.throwIfAborted();
      const cause = signal.aborted ? `It did not answer within ${ENGINE_MS / 1000} s.` : messageOf(error);
      // The rest of its address may hold a key.
      return { rankings, failure: `the search engine at ${urls[0].origin} failed: ${cause}` };
    }
  });
}
