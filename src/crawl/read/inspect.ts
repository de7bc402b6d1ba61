import { createReadStream } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { FreshetError, messageOf } from '../../config/errors.ts';
import type { Config, Settings } from '../../config/settings.ts';
import type { Fetcher } from '../../net/fetcher.ts';
import { typeByEnding } from '../../net/file.ts';
import type { FetchResponse, Relay } from '../../net/protocol.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import { seedUrl } from '../../url/seed.ts';
import { describeStatus } from '../fetch/answer.ts';
import { readInputOf, unsupportedType } from '../fetch/page-fetch.ts';
import type { Inspection } from '../reports.ts';
import type { ReaderPool } from './reader-pool.ts';
import { fetchSized, withinLimit } from './size-limit.ts';

interface Parts {
  config: Config;
  fetcher: Fetcher;
  readers: ReaderPool;
}

type Loaded = { url: string; response: Partial<FetchResponse> };

const FILE_ERRORS: Record<string, string> = { ENOENT: 'There is no such file.', EISDIR: 'It is a folder, not a file.' };

/** Read directly, so that a pipe or a link to elsewhere will do: the operator named this very file. */
async function loadFile(url: string, limits: Settings['fetch']): Promise<Loaded> {
  const maxBytes = Math.max(limits.maxBytes, limits.maxDocumentBytes);
  try {
    const path = fileURLToPath(url);
    const chunks: Buffer[] = [];
    for await (const chunk of createReadStream(path, { end: maxBytes })) chunks.push(chunk);
    const bytes = Buffer.concat(chunks);
    const body = new Uint8Array(bytes.subarray(0, maxBytes));
    const response = { body, truncated: bytes.length > maxBytes, contentType: typeByEnding(path) };
    return { url, response: withinLimit(response, url, limits) };
  } catch (error) {
    throw new FreshetError(FILE_ERRORS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
}

async function download(start: string, { config, fetcher }: Parts): Promise<Loaded> {
  const { maxRedirects } = config.forUrl(start).fetch;
  const relay: Relay = (part) =>
    fetcher.fetch({ ...part, settings: config.forUrl(normalizeUrl(part.url) ?? '').fetch });
  for (let url = start, mayBePrivate = true, hops = 0; hops <= maxRedirects; hops++) {
    const settings = config.forUrl(normalizeUrl(url) ?? url).fetch;
    const response = await fetchSized({ url, settings, mayBePrivate, relay }, (request) => fetcher.fetch(request));
    if (!response.ok) throw new FreshetError(response.message);
    if (response.status >= 200 && response.status < 300) return { url: normalizeUrl(url) ?? url, response };
    if (response.location === undefined) throw new FreshetError(describeStatus(response.status));
    if (!/^(?:https?|ftps?):/i.test(response.location)) throw new FreshetError(`It redirects to ${response.location}`);
    [url, mayBePrivate] = [response.location, response.private];
  }
  throw new FreshetError(`More than ${maxRedirects} redirects in a row (fetch.maxRedirects).`);
}

export async function inspect(
  parts: Parts,
  source: string,
  options: { url?: string | undefined; contentType?: string | undefined },
): Promise<Inspection> {
  const { config, readers } = parts;
  const base = options.url === undefined ? undefined : seedUrl(options.url);
  try {
    const named = seedUrl(source, undefined, config.plugins?.schemes);
    const { url, response } = named.startsWith('file:')
      ? await loadFile(named, config.forUrl(base ?? named).fetch)
      : await download(named, parts);
    const contentType = options.contentType ?? response.contentType;
    const found = await readers.extract(
      readInputOf(base ?? url, { ...response, contentType }, config.forUrl(base ?? url)),
    );
    if (!found) return { source, error: unsupportedType(contentType) };
    const { type, charset, lang = null, title, author, description, date, canonical, text, feeds, wall, feed } = found;
    const headings = found.headings.map(({ level, title, anchor }) => ({ level, title, anchor }));
    const links = found.links.map(({ url, text }) => ({ url, text }));
    return {
      source,
      type,
      charset,
      lang,
      title,
      author,
      description,
      date,
      canonical,
      text,
      headings,
      links,
      feeds,
      wall,
      feed,
      note: found.fault?.message,
    };
  } catch (error) {
    return { source, error: messageOf(error) };
  }
}
