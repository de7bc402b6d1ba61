import { basename } from 'node:path';
import { escapeXml } from '../extract/xml/entities.ts';
import type { Edition } from '../track/reports.ts';
import { servedTypeOf } from './file-response.ts';
import { counted } from './readable.ts';

const MOST_ENTRIES = 100;

function entryOf(base: string, edition: Edition): string {
  const { number, file, sha256, size, url, text, editionDate, storedAt, warning } = edition;
  const href = escapeXml(`${base}/${number}`);
  const summary = [`Edition ${number}, ${counted(size, 'byte')}, SHA-256 ${sha256}.`, warning]
    .filter(Boolean)
    .join(' ');
  return `  <entry>
    <id>urn:freshet:edition:${number}:${sha256}</id>
    <title>${escapeXml(`${text || basename(file)}${editionDate ? ` (${editionDate})` : ''}`)}</title>
    <updated>${storedAt}</updated>
    <link href="${href}"/>
    <link rel="enclosure" href="${href}" type="${escapeXml(servedTypeOf(edition))}" length="${size}"/>
    <link rel="via" href="${escapeXml(url)}"/>
    <summary>${escapeXml(summary)}</summary>
  </entry>
`;
}

/** A track's editions, the newest first, as Atom. `base` is the address of its files. */
export function editionsFeed(name: string, base: string, editions: readonly Edition[]): string {
  const self = escapeXml(`${base}.atom`);
  const entries = editions.slice(0, MOST_ENTRIES).map((edition) => entryOf(base, edition));
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>${self}</id>
  <title>${escapeXml(name)}</title>
  <updated>${editions[0]?.storedAt ?? new Date(0).toISOString()}</updated>
  <author><name>Freshet</name></author>
  <link rel="self" href="${self}"/>
${entries.join('')}</feed>
`;
}
