// The form of an IndexNow submission.
import { normalizeUrl } from '../../url/normalize.ts';
import { folderOf, inArea, originOf, sameSite } from '../../url/scope.ts';

const MAX_URLS = 10_000;
const KEY = /^[a-zA-Z0-9-]{8,128}$/;

/** Its URLs are normalised, and all on the site of the key's file. */
export interface Submission {
  key: string;
  keyUrl: string;
  urls: string[];
}

/** A status of the protocol, with the sentence that says why. */
export interface Receipt {
  status: 200 | 202 | 400 | 403 | 422 | 429;
  message: string;
}

const malformed = (message: string): Receipt => ({ status: 400, message });
const misplaced = (message: string): Receipt => ({ status: 422, message });

function webUrl(written: unknown): string | undefined {
  const url = typeof written === 'string' ? normalizeUrl(written) : undefined;
  return url?.startsWith('http') ? url : undefined;
}

/** A host without a port stands for whichever port the URLs have. */
function isOnHost(url: string, host: string): boolean {
  const { protocol, hostname, host: authority } = new URL(url);
  const named = URL.parse(`${protocol}//${host}`);
  return /:\d+$/.test(host) ? named?.host === authority : named?.hostname === hostname;
}

/** Checks `{host, key, keyLocation?, urlList}`. */
export function readSubmission(given: unknown): Submission | Receipt {
  const { host, key, keyLocation, urlList } = Object(given) as Record<string, unknown>;
  if (!Array.isArray(urlList) || urlList.length === 0) return malformed('urlList must be a list of URLs');
  if (urlList.length > MAX_URLS) return malformed(`urlList may have ${MAX_URLS} URLs at most`);
  const urls = urlList.flatMap((one) => webUrl(one) ?? []);
  if (urls.length < urlList.length) return malformed('Each URL must be a whole http or https address');
  if (typeof host !== 'string' || !host) return malformed('host is missing');
  if (typeof key !== 'string' || !key) return malformed('key is missing');
  if (!KEY.test(key)) return misplaced('A key is 8 to 128 letters, digits and hyphens');

  const first = urls.find((url) => url.startsWith('https:')) ?? urls[0];
  const stray = isOnHost(first, host) ? urls.find((url) => !sameSite(url, first)) : first;
  if (stray) return misplaced(`${stray} is not on the host`);
  const keyUrl = keyLocation ? webUrl(keyLocation) : `${originOf(first)}/${key}.txt`;
  if (!keyUrl) return malformed('keyLocation must be a whole http or https address');
  if (!sameSite(keyUrl, first)) return misplaced('keyLocation is not on the host');
  const outside = urls.find((url) => !inArea(url, keyUrl, 'folder'));
  if (outside) return misplaced(`${outside} is outside ${folderOf(keyUrl)}, which is all that the key covers`);
  return { key, keyUrl, urls: [...new Set(urls)] };
}
