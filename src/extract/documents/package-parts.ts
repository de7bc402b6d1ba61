import { posix } from 'node:path';
import { elementsNamed } from './xml-walk.ts';
import type { Zip } from './zip.ts';

export interface Relation {
  /** The last word of its type, such as `header`. */
  kind: string;
  /** A member's name, or a URL if it is external. */
  target: string;
  external: boolean;
}

/** The member that a reference in the member `from` names. */
export function memberAt(zip: Zip, from: string, reference: string): string {
  const path = posix.resolve('/', posix.dirname(from), reference.replaceAll('\\', '/').split('#')[0]).slice(1);
  try {
    return zip.has(path) ? path : decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** What a part of an Office file refers to, by id. The empty name is the file itself. */
export function relationsOf(zip: Zip, part: string): Map<string | undefined, Relation> {
  const listing = zip.readIfThere(posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`));
  return new Map(
    elementsNamed(listing, 'Relationship').map(({ Id = '', Type = '', Target = '', TargetMode }) => {
      const external = TargetMode === 'External';
      return [Id, { kind: posix.basename(Type), target: external ? Target : memberAt(zip, part, Target), external }];
    }),
  );
}

export function partsOfKind(relations: Map<unknown, Relation>, ...kinds: string[]): string[] {
  const internal = [...relations.values()].filter(({ external }) => !external);
  return kinds.flatMap((wanted) => internal.filter(({ kind }) => kind === wanted).map(({ target }) => target));
}
