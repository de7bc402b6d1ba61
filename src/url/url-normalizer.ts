import { callPlugin, entriesAt, isUsed, PluginError, type PluginSet, textFrom } from '../config/plugin-set.ts';
import { MAX_URL_LENGTH, normalizeUrl } from './normalize.ts';
import { rewrittenUrl, type Spelling } from './rewrites.ts';

/** Gives the one spelling of a URL, or nothing to leave it as it is. */
export type UrlNormalizer = (url: string) => string | undefined;

/** Whether only a plugin can fetch this normalised URL. */
export const isPluginUrl = (url: string): boolean => !/^(?:https?|ftps?|file):/.test(url);

/** Such a URL needs a host and a path, since scope and pace go by those. */
export function normalizePluginUrl(written: string, schemes: readonly string[]): string | undefined {
  const url = URL.parse(written);
  if (!url?.host || !schemes.includes(url.protocol.slice(0, -1))) return undefined;
  const normal = `${url.protocol}//${url.host.toLowerCase()}${url.pathname || '/'}${url.search}`;
  return normal.length <= MAX_URL_LENGTH ? normal : undefined;
}

/** The usual spelling, then `scope.rewrites`, then each plugin's normaliser in turn. Throws `PluginError`. */
export function normalizeWith(written: string, spelling: Spelling, plugins: PluginSet | undefined): string | undefined {
  if (!plugins) return rewrittenUrl(written, spelling);
  const usual = (url: string): string | undefined =>
    normalizeUrl(url, spelling.dropParams) ?? normalizePluginUrl(url, plugins.schemes);
  let url = usual(written);
  if (url && !isPluginUrl(url) && isUsed('urlnormalizer-rewrites', plugins)) url = rewrittenUrl(url, spelling);
  for (const { id, part } of entriesAt<UrlNormalizer>('urlNormalizer', plugins)) {
    const before = url;
    if (before === undefined) break;
    const given = callPlugin(id, plugins, () => part(before)) ?? before;
    if (given === before) continue;
    url = usual(callPlugin(id, plugins, () => textFrom(given, 'a URL')));
    if (url === undefined) throw new PluginError(id, `${given.slice(0, 100)} is not a URL that can be crawled`);
  }
  return url;
}
