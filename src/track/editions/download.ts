// Fetches a link to disk, and says whether it is a file.
import { join } from 'node:path';
import { fileNameOf } from '../../extract/media-type.ts';
import type { Validators } from '../../net/protocol.ts';
import { trackOptionsOf } from '../../store/track-part.ts';
import type { TrackRow } from '../../store/track-tables.ts';
import { isOutage, Outage, type Outing } from '../scout/outing.ts';
import { fileNameFor } from './file-names.ts';
import { formatOf, lacksItsEnd } from './formats.ts';
import { whyNotTheFile } from './impostors.ts';
import { incomingOf, inData } from './shelf.ts';
import { type Spooled, spool } from './spool.ts';

export interface Download extends Spooled {
  kind: 'file';
  name: string;
  format: string;
  contentType: string | null;
  validators: Validators;
  redirected: boolean;
  private: boolean;
}

export type Fetched = Download | { kind: 'unchanged'; private: boolean } | { kind: 'broken'; why: string };

/** Throws an `Outage` for what may pass by itself. */
export async function download(
  outing: Outing,
  track: TrackRow,
  url: string,
  validators: Validators | undefined,
): Promise<Fetched> {
  const { config } = outing.parts;
  const path = join(inData(config, incomingOf(track)), crypto.randomUUID());
  let taken: (Spooled & { disposition: string | undefined; framed: boolean }) | undefined;
  const reply = await outing.ask(url, {
    accept: '*/*',
    validators,
    sink: {
      maxBytes: config.forUrl(url).track.maxBytes,
      setting: 'track.maxBytes',
      async take(body, about) {
        taken = { ...(await spool(body, path)), ...about };
      },
    },
  });
  if (!reply.ok) {
    if (isOutage(reply) || reply.reason === 'too-large' || reply.reason === 'unwritable') throw new Outage(url, reply);
    return { kind: 'broken', why: reply.message };
  }
  const { response } = reply;
  if (response.status === 304 && (validators?.etag || validators?.lastModified))
    return { kind: 'unchanged', private: response.private };
  if (!taken) return { kind: 'broken', why: `The server answered ${response.status}, with no file.` };

  const file = { ...taken, name: fileNameFor(taken.disposition, [url, reply.url]), format: formatOf(taken.head) };
  const why = whyNotTheFile(file, fileNameOf(trackOptionsOf(track).url));
  if (why) return { kind: 'broken', why };
  if (response.status === 206 || (!file.framed && lacksItsEnd(file.format, file.tail)))
    throw new Outage(url, { message: 'Only a part of the file came.' });
  return {
    ...file,
    kind: 'file',
    contentType: response.contentType ?? null,
    validators: response.validators,
    redirected: reply.url !== reply.movedTo,
    private: response.private,
  };
}
