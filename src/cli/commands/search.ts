import type { Hit, SearchOptions, SearchResult } from '../../search/result.ts';
import { digits, displayUrl, matchCount, stretches } from '../../server/readable.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import { type Line, styled } from '../terminal.ts';

function hitLines(hit: Hit, rank: number): Line[] {
  const number = `${rank}. `;
  const indent = ' '.repeat(number.length);
  const section = hit.section && hit.section.title !== hit.title ? hit.section : undefined;
  const address = displayUrl(section?.anchor ? `${hit.url}#${section.anchor.replaceAll(' ', '%20')}` : hit.url);
  const snippet = stretches(hit.snippet, hit.highlights).map(({ text, hit }) =>
    hit ? styled(text, 'bold', 'yellow') : text,
  );
  return [
    [number, styled(hit.title || displayUrl(hit.url), 'bold'), section ? ` › ${section.title}` : ''],
    [indent, styled(address, 'green'), styled(hit.date ? `  ${hit.date.slice(0, 10)}` : '', 'dim')],
    ...(snippet.length > 0 ? [[indent, ...snippet]] : []),
    '',
  ];
}

function describe(result: SearchResult, offset: number): Line[] {
  const { hits, total, query, tookMs } = result;
  if (total === 0) return [`No page matches ${query || 'an empty query'}.`];
  if (hits.length === 0)
    return [`Found ${matchCount(result)}${offset > 0 ? `; --offset ${offset} is past the last` : ''}.`];
  const end = offset + hits.length;
  const range = hits.length === total ? '' : `${digits(offset + 1)} to ${digits(end)} of `;
  const more = end < total ? `; --offset ${end} shows more` : '';
  return [
    ...hits.flatMap((hit, at) => hitLines(hit, offset + at + 1)),
    styled(`${range}${matchCount(result)} in ${digits(tookMs)} ms${more}`, 'dim'),
  ];
}

export async function search(invocation: Invocation, words: string[], options: SearchOptions): Promise<void> {
  const query = words.map((word) => word.trim()).join(' ');
  const result = await withEngine(invocation, (engine) => engine.search(query, options));
  answer(invocation, result, () => describe(result, options.offset ?? 0));
}
