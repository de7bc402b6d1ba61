import { once } from 'node:events';
import type { Inspection } from '../../crawl/reports.ts';
import type { Feed } from '../../extract/feeds/feed.ts';
import { counted, displayUrl } from '../../server/readable.ts';
import { type Invocation, withEngine } from '../invocation.ts';
import { facts, type Line, note, print, printJson, styled } from '../terminal.ts';

type Read = Exclude<Inspection, { error: string }>;

const ITEMS_SHOWN = 20;

function feedInFull({ source, charset, lang, title, description }: Read, feed: Feed): Line[] {
  const { items } = feed;
  return [
    ...facts([
      ['Source', source],
      ['Type', `feed (${feed.format}), ${charset}`],
      ['Language', lang],
      ['Title', title],
      ['Description', description],
      ['Site', feed.link && displayUrl(feed.link)],
      ['Hub', feed.hubs?.map((hub) => displayUrl(hub)).join(', ')],
      ['Cloud', feed.cloud && `${feed.cloud.domain}:${feed.cloud.port}${feed.cloud.path}`],
    ]),
    '',
    styled(counted(items.length, 'item'), 'bold'),
    ...items
      .slice(0, ITEMS_SHOWN)
      .map(({ date, title, link }) => [
        `  ${(date ?? '').slice(0, 10).padEnd(10)}  ${title ?? '(no title)'}`,
        styled(link ? `  ${displayUrl(link)}` : '', 'dim'),
      ]),
    ...(items.length > ITEMS_SHOWN
      ? [styled(`  and ${items.length - ITEMS_SHOWN} more; --json shows all`, 'dim')]
      : []),
  ];
}

function inFull(page: Read): Line[] {
  if (page.feed) return feedInFull(page, page.feed);
  return [
    ...facts([
      ['Source', page.source],
      ['Type', `${page.type}, ${page.charset}`],
      ['Language', page.lang],
      ['Title', page.title],
      ['Author', page.author],
      ['Description', page.description],
      ['Note', page.note],
      ['Date', page.date],
      ['Canonical', page.canonical && displayUrl(page.canonical)],
      [
        'Feeds',
        page.feeds?.map(({ url, ofComments }) => displayUrl(url) + (ofComments ? ' (comments)' : '')).join(', '),
      ],
      ['Wall', page.wall && 'It only asks to sign in, pass a check, consent or pay, or refuses access.'],
    ]),
    '',
    ...(page.text ? page.text.split('\n') : [styled('No text', 'dim')]),
    '',
    styled(counted(page.links.length, 'link'), 'bold'),
    ...page.links.map(({ url, text }) => [`  ${displayUrl(url)}`, styled(text && `  ${text}`, 'dim')]),
  ];
}

function inBrief({ source, type, charset, lang, text, links, title, feed }: Read): Line[] {
  const size = feed
    ? [counted(feed.items.length, 'item')]
    : [counted(text.length, 'character'), counted(links.length, 'link')];
  const traits = [feed?.format ?? type, charset, lang, ...size];
  return [[`${source}  `, styled(traits.filter(Boolean).join(', '), 'dim'), `  ${title}`]];
}

export async function inspect(
  invocation: Invocation,
  sources: string[],
  options: { url?: string; contentType?: string },
): Promise<void> {
  const describe = sources.length === 1 ? inFull : inBrief;
  await withEngine(invocation, async (engine) => {
    // One after another, so that a list of URLs on one host is as polite as a crawl.
    for (const source of sources) {
      const result = await engine.inspect(source, options);
      if ('error' in result) process.exitCode = 1;
      if (invocation.json) printJson(result);
      else if ('error' in result) note(`freshet: ${source}: ${result.error}`);
      else print(describe(result));
      if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    }
  });
}
