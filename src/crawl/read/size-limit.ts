import type { Settings } from '../../config/settings.ts';
import { isDocument, isNamedAsDocument } from '../../extract/media-type.ts';
import type { FetchRequest, FetchResponse, FetchResult } from '../../net/protocol.ts';

type Body = Pick<FetchResponse, 'body' | 'truncated'> & { contentType?: string | undefined };

/** Cuts a body that was fetched under the other kind's limit to its own. */
export function withinLimit<Response extends Body>(
  response: Response,
  url: string,
  limits: Settings['fetch'],
): Response {
  const { body, contentType } = response;
  if (body.length <= Math.min(limits.maxBytes, limits.maxDocumentBytes)) return response;
  const limit = isDocument({ bytes: body, url, contentType }) ? limits.maxDocumentBytes : limits.maxBytes;
  return body.length > limit ? { ...response, body: body.slice(0, limit), truncated: true } : response;
}

/** Fetches under the limit that the URL's name suggests, and once more if a body that was cut deserves the larger one. */
export async function fetchSized(
  request: FetchRequest,
  send: (request: FetchRequest) => Promise<FetchResult>,
): Promise<FetchResult> {
  const { url, settings } = request;
  const { maxBytes, maxDocumentBytes, maxFtpBytes } = settings;
  if (maxFtpBytes !== undefined && url.startsWith('ftp'))
    return send({ ...request, settings: { ...settings, maxBytes: maxFtpBytes } });
  const larger = { ...request, settings: { ...settings, maxBytes: Math.max(maxBytes, maxDocumentBytes) } };
  const isNamed = isNamedAsDocument(url);
  let response = await send(isNamed ? larger : request);
  if (!isNamed && response.ok && response.truncated && response.body.length > 0 && maxDocumentBytes > maxBytes) {
    if (isDocument({ bytes: response.body, url, contentType: response.contentType })) response = await send(larger);
  }
  return response.ok ? withinLimit(response, url, settings) : response;
}
