// Files and folders on an FTP server, answered as a web server would.
import { PassThrough } from 'node:stream';
import { type Client, type FileInfo, FTPError } from 'basic-ftp';
import type { Cancellation } from '../deadline.ts';
import { FetchError } from '../failure.ts';
import { answer, typeByEnding } from '../file.ts';
import type { FetchRequest, FetchResponse } from '../protocol.ts';
import { pour } from '../streaming.ts';
import { listingPage, pathOnServer } from './listing.ts';
import type { FtpSession } from './session.ts';

/** 550 stands for a missing file, a forbidden one and a folder alike. */
const isUnavailable = (error: unknown): boolean => error instanceof FTPError && error.code === 550;

async function enters({ client, home }: FtpSession, folder: string): Promise<boolean> {
  try {
    return Boolean(await client.send(`CWD ${home}${folder}`));
  } catch (error) {
    if (isUnavailable(error)) return false;
    throw error;
  }
}

async function listHere(client: Client): Promise<FileInfo[]> {
  try {
    return await client.list();
  } catch (error) {
    if (error instanceof FTPError && /no files|empty/i.test(error.message)) return [];
    throw error;
  }
}

/** Gone only if the nearest folder above can be listed and lacks it. An empty server has more likely lost its disk. */
async function statusOfUnavailable(session: FtpSession, path: string): Promise<number> {
  if (path === '/robots.txt') return 404;
  const names = path.split('/').filter(Boolean);
  for (let name = names.pop(); name !== undefined; name = names.pop()) {
    if (!(await enters(session, `/${names.join('/')}`))) continue;
    const entries = await listHere(session.client);
    if (entries.some((entry) => entry.name === name)) return 403;
    if (names.length > 0 || entries.some((entry) => !entry.name.startsWith('.'))) return 404;
  }
  throw new FetchError('outage', 'The FTP server lists nothing at all; its disk may not be mounted');
}

/** What a command says of a file, if the server knows both. */
async function factOf(client: Client, command: string): Promise<string | undefined> {
  const { code, message } = await client.sendIgnoringError(command);
  return code === 213 ? /^213 (\d+)/.exec(message)?.[1] : undefined;
}

async function* download(client: Client, path: string, size: number): AsyncGenerator<Buffer> {
  const data = new PassThrough().on('error', () => undefined);
  const transfer = client.downloadTo(data, path);
  transfer.catch(() => undefined);
  let received = 0;
  for await (const chunk of data) {
    received += chunk.length;
    yield chunk;
  }
  // The end of the data says nothing; the server's last word does.
  await transfer;
  if (received < size) throw new FetchError('connection-lost', `Only ${received} of its ${size} bytes came`);
}

async function readFile(
  session: FtpSession,
  request: FetchRequest,
  path: string,
  cancellation: Cancellation,
): Promise<FetchResponse> {
  const { client } = session;
  const { settings, sink, wants, validators: known } = request;
  const size = await factOf(client, `SIZE ${path}`);
  const time = await factOf(client, `MDTM ${path}`);
  const modified = new Date(time?.replace(/^(....)(..)(..)(..)(..)(..)$/, '$1-$2-$3T$4:$5:$6Z') ?? Number.NaN);
  const validators = modified.getTime() >= 0 ? { etag: `"${size}-${time}"`, lastModified: modified.toUTCString() } : {};
  const head = { contentType: typeByEnding(path), validators };
  if (validators.etag && validators.etag === known?.etag) return answer(304, head);
  if (size !== undefined && wants?.(head.contentType) === false) return answer(200, { ...head, truncated: true });

  const rest = download(client, path, Number(size));
  // A refusal shows with the first chunk, and must not reach a sink.
  const first = await rest.next();
  async function* chunks(): AsyncGenerator<Buffer> {
    if (!first.done) yield first.value;
    yield* rest;
  }
  if (sink) {
    await pour(
      sink,
      chunks(),
      { length: Number(size), disposition: undefined, framed: size !== undefined },
      cancellation,
    );
    return answer(200, head);
  }
  const taken: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks()) {
    taken.push(chunk);
    length += chunk.length;
    if (length > settings.maxBytes) break;
  }
  const truncated = length > settings.maxBytes;
  if (truncated) session.close();
  return answer(200, {
    ...head,
    body: new Uint8Array(Buffer.concat(taken, Math.min(length, settings.maxBytes))),
    truncated,
  });
}

export async function answerFor(
  session: FtpSession,
  request: FetchRequest,
  url: URL,
  cancellation: Cancellation,
): Promise<FetchResponse> {
  const { ftpCharset } = request.settings;
  const path = pathOnServer(url, ftpCharset);
  const here = { private: session.private };
  if (!path.endsWith('/')) {
    try {
      return { ...(await readFile(session, request, session.home + path, cancellation)), ...here };
    } catch (error) {
      if (!isUnavailable(error)) throw error;
    }
  }
  if (!(await enters(session, path))) return answer(await statusOfUnavailable(session, path), here);
  if (!path.endsWith('/')) return answer(301, { location: `${url.href}/`, ...here });
  const body = listingPage(url, await listHere(session.client), ftpCharset);
  return answer(200, { contentType: 'text/html; charset=utf-8', body, ...here });
}
