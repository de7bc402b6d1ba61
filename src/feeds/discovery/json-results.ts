// The addresses in a search engine's JSON, whatever it calls them.

/** A feed's own address comes before its site's. */
const ADDRESS_KEYS = ['feedurl', 'feedid', 'xmlurl', 'rssurl', 'url', 'link', 'href', 'uri', 'firsturl', 'website'];
/** What the main list, or the object around it, is called by engines that also list adverts, videos and the like. */
const MAIN_LIST = /^\.(?:results|items|hits|data|organic(?:_results)?|web\.results|webPages\.value)$/;
const MAX_DEPTH = 5;
const MAX_LENGTH = 200;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function addressOf(result: unknown, mayNest = true): string | undefined {
  if (typeof result === 'string') return /^(?:feed\/)?(https?:\/\/.+)/i.exec(result)?.[1];
  if (!isObject(result) || Array.isArray(result)) return undefined;
  const fields = new Map(Object.entries(result).map(([key, value]) => [key.replace('_', '').toLowerCase(), value]));
  const nested = mayNest ? ['source', 'document', 'fields', 'data'] : [];
  return [...ADDRESS_KEYS, ...nested].map((key) => addressOf(fields.get(key), false)).find(Boolean);
}

function* listsIn(value: unknown, path: string, depth: number): Generator<{ path: string; urls: string[] }> {
  if (!isObject(value) || depth > MAX_DEPTH) return;
  if (Array.isArray(value)) yield { path, urls: value.slice(0, MAX_LENGTH).flatMap((one) => addressOf(one) ?? []) };
  for (const [key, inner] of Object.entries(value).slice(0, MAX_LENGTH))
    yield* listsIn(inner, `${path}.${key}`, depth + 1);
}

export function resultsIn(json: unknown): string[] {
  const lists = [...listsIn(json, '', 0)];
  const main = lists.filter(({ path }) => MAIN_LIST.test(path));
  return (main.length > 0 ? main : lists).sort((a, b) => b.urls.length - a.urls.length)[0]?.urls ?? [];
}

/** Why an answer with status 200 has no results, if it says. An error's own words may quote the key, and are left out. */
export function complaintIn(json: unknown): string | undefined {
  if (!isObject(json)) return undefined;
  if (json.error) return 'It answered with an error in place of results; check its address and key.';
  const silent = Array.isArray(json.unresponsive_engines) ? json.unresponsive_engines.flat() : [];
  const names = silent.filter((word) => typeof word === 'string').join(', ');
  return names ? `It has no results, and its own engines failed (${names.slice(0, 200)}).` : undefined;
}
