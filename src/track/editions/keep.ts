// Stores a download as an edition, and lets old ones go.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { owedHandOvers, oweHandOvers } from '../../store/hand-overs.ts';
import { trackOptionsOf } from '../../store/track-part.ts';
import type { EditionRow, TrackRow } from '../../store/track-tables.ts';
import {
  deleteEdition,
  editionsOf,
  insertEdition,
  newestEdition,
  replaceEditionBytes,
  updateTrack,
} from '../../store/tracks.ts';
import type { Held } from '../held.ts';
import { kindsOf } from '../track-options.ts';
import { isSameContent, oddityOf } from './comparison.ts';
import type { Download } from './download.ts';
import { cellsHashOf } from './reading.ts';
import { inData, moveInto, nextFolderOf } from './shelf.ts';

/** The edition that was last handed over. After a rejected one there is none, so that the right file replaces it. */
export async function editionInForce({ store }: Held, track: TrackRow): Promise<EditionRow | undefined> {
  const newest = await newestEdition(store.db, track.id);
  return newest?.number === track.editions ? newest : undefined;
}

/** Gives the edition, unless the download is nothing new. The edition and the hand-overs that it is owed are one write. */
export async function keepIfNew(
  held: Held,
  track: TrackRow,
  file: Download,
  source: Pick<EditionRow, 'url' | 'page' | 'text' | 'editionDate'>,
): Promise<EditionRow | undefined> {
  const { config, write } = held;
  const last = await editionInForce(held, track);
  const cellsHash = last?.sha256 === file.sha256 ? last.cellsHash : await cellsHashOf(held, file, source.url);
  const next = { ...file, cellsHash };
  if (last && isSameContent(last, next)) {
    // A command may have moved the file away.
    if (existsSync(inData(config, last.path))) return undefined;
    await write(async ({ db }) => {
      await moveInto(file.path, inData(config, last.path));
      await replaceEditionBytes(db, last, file);
    });
    return undefined;
  }
  const { sha256, size, format, contentType } = file;
  const path = `${nextFolderOf(track)}/${file.name}`;
  return write(async ({ db, now }) => {
    const edition: EditionRow = {
      ...{ trackId: track.id, number: track.editions + 1, path, sha256, size, format, contentType, ...source },
      ...{ warning: last ? oddityOf(last, next) : null, cellsHash, rejected: 0, storedAt: now },
    };
    await moveInto(file.path, inData(config, path));
    await insertEdition(db, edition);
    await oweHandOvers(db, edition, kindsOf(trackOptionsOf(track)));
    await updateTrack(db, track.id, { editions: edition.number });
    return edition;
  });
}

/** Keeps the newest `track.keep` editions, and every one that has yet to be handed over. */
export async function dropOldEditions({ config, store, write }: Held, track: TrackRow): Promise<void> {
  const { keep } = config.forUrl(trackOptionsOf(track).url).track;
  if (keep === 0) return;
  const editions = await editionsOf(store.db, track.id);
  const oldestKept = editions.filter(({ rejected }) => !rejected)[keep - 1]?.number ?? 0;
  const owed = new Set((await owedHandOvers(store.db, track.id)).map(({ edition }) => edition));
  for (const edition of editions.filter(({ number }) => number < oldestKept && !owed.has(number))) {
    await rm(dirname(inData(config, edition.path)), { recursive: true, force: true });
    await write(({ db }) => deleteEdition(db, edition));
  }
}
