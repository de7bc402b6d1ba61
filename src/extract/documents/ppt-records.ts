// The records of a PowerPoint stream, as [MS-PPT] describes them.
import { encrypted } from '../unreadable.ts';

export interface PptRecord {
  type: number;
  instance: number;
  isContainer: boolean;
  data: Buffer;
}

const [USER_EDIT, PERSIST_DIRECTORY, BINARY_TAG] = [4085, 6002, 5003];
const ENCRYPTED_TOKEN = 0xf3d1c4df;
const MAX_DEPTH = 32;

function recordAt(bytes: Buffer, at: number): PptRecord | undefined {
  if (at + 8 > bytes.length) return undefined;
  const [head, type] = [bytes.readUInt16LE(at), bytes.readUInt16LE(at + 2)];
  const data = bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at + 4));
  return { type, instance: head >> 4, isContainer: (head & 15) === 15 || type === BINARY_TAG, data };
}

export function* recordsIn(bytes: Buffer): Generator<PptRecord> {
  for (let at = 0, record = recordAt(bytes, 0); record; record = recordAt(bytes, at)) {
    yield record;
    at += 8 + record.data.length;
  }
}

/** Each record that holds no others, with the type of the one that holds it. */
export function* atomsIn(container: PptRecord, depth = 0): Generator<PptRecord & { parent: number }> {
  for (const record of recordsIn(container.data)) {
    if (!record.isContainer) yield { ...record, parent: container.type };
    else if (depth < MAX_DEPTH) yield* atomsIn(record, depth + 1);
  }
}

/** The current version of each slide and other object, by id. A fast save leaves the older ones in the stream. */
export function liveObjects(stream: Buffer, currentUser: Buffer | undefined): Map<number, PptRecord> {
  const objects = new Map<number, PptRecord>();
  if (!currentUser || currentUser.length < 20) return objects;
  if (currentUser.readUInt32LE(12) === ENCRYPTED_TOKEN) throw encrypted();
  const visited = new Set<number>();
  for (let at = currentUser.readUInt32LE(16); !visited.has(at); ) {
    visited.add(at);
    const edit = recordAt(stream, at);
    if (edit?.type !== USER_EDIT || edit.data.length < 16) break;
    const directory = recordAt(stream, edit.data.readUInt32LE(12));
    const list = directory?.type === PERSIST_DIRECTORY ? directory.data : Buffer.alloc(0);
    for (let i = 0; i + 4 <= list.length; ) {
      const head = list.readUInt32LE(i);
      i += 4;
      for (let n = 0; n < head >>> 20 && i + 4 <= list.length; n++, i += 4) {
        const [id, object] = [(head & 0xfffff) + n, recordAt(stream, list.readUInt32LE(i))];
        if (object && !objects.has(id)) objects.set(id, object);
      }
    }
    at = edit.data.readUInt32LE(8);
  }
  return objects;
}
