// All the work on a body that needs no store. It runs in a worker thread.

import { extract, extractName } from '../../extract/extract.ts';
import type { ExtractInput, Extraction, Sitemap } from '../../extract/extraction.ts';
import { isCommentFeed } from '../../extract/feeds/advertised.ts';
import { readSitemap } from '../../extract/sitemap.ts';
import type { Fault } from '../../extract/unreadable.ts';
import { FOLDER_LISTING } from '../../net/file.ts';
import type { Spelling } from '../../url/rewrites.ts';
import { hostOf, sameHostName } from '../../url/scope.ts';
import { normalizeWith } from '../../url/url-normalizer.ts';
import { digest } from '../digest.ts';
import type { Outlink } from '../frontier/outlink.ts';
import { type Gist, gistOf } from '../frontier/traps.ts';
import { type Content, contentOf } from './content.ts';
import { filterPage } from './indexing-filter.ts';
import { rawCopyOf } from './raw-copy.ts';

export interface ReadInput extends ExtractInput, Spelling {
  /** `sitemap` if it was named as one, and `page` if it can be nothing else. */
  expected?: 'sitemap' | 'page' | undefined;
  /** It is a document that could not be read for this reason, and is to be found by its name. */
  fault?: Fault | undefined;
}

export type Reading =
  | ({
      kind: 'page';
      content: Content;
      noindex: boolean;
      /** The indexing filter that keeps it out. */
      droppedBy?: string | undefined;
      wall: boolean;
      links: Outlink[];
      fault?: Fault | undefined;
    } & Gist)
  | { kind: 'list'; of: 'sitemap' | 'folder' | 'feed' | 'script'; links: Outlink[]; signature: string }
  | { kind: 'refresh'; target: string }
  | { kind: 'unsupported' };

const MAX_TEXTS_A_LINK = 3;
const SAYS_NOTHING = new RegExp(
  `^[^\\p{L}\\p{N}]*(?:${[
    'next|prev(?:ious)?|up|top|back|home|index|(?:read |learn |see )?more|(?:click )?here|link|this|source|\\d{0,3}',
    'далее|назад|вперёд|вперед|наверх|подробнее|здесь|тут|пред|след|главная|начало',
    '[上下]一[页頁篇级]|首页|首頁|更多|返回|这里|次へ?|前へ?|上に?|戻る|ホーム|こちら|続きを読む',
  ].join('|')})[^\\p{L}\\p{N}]*$`,
  'u',
);

function linksOf(extraction: Extraction, input: ReadInput): Outlink[] {
  const { url: self, settings } = input;
  const links = new Map<string, Outlink>();
  for (const link of extraction.robots.nofollow ? [] : extraction.links) {
    const url = link.nofollow ? undefined : normalizeWith(link.url, input, input.plugins);
    if (!url || url === self) continue;
    const outlink = links.get(url) ?? { url };
    links.set(url, outlink);
    if (link.pager || outlink.texts?.length === MAX_TEXTS_A_LINK) continue;
    if (settings.anchors !== 'all' && settings.anchors !== (hostOf(url) === hostOf(self) ? 'internal' : 'external'))
      continue;
    const text = link.text.slice(0, settings.maxAnchor).toLowerCase().toWellFormed();
    if (!SAYS_NOTHING.test(text) && !outlink.texts?.includes(text)) outlink.texts = [...(outlink.texts ?? []), text];
  }
  for (const feed of extraction.feeds ?? []) {
    const url = normalizeWith(feed.url, input, input.plugins);
    if (!url?.startsWith('http') || url === self) continue;
    if (feed.ofComments) links.delete(url);
    else links.set(url, { url, kind: 'feed' });
  }
  const canonical = extraction.canonical && normalizeWith(extraction.canonical, input, input.plugins);
  if (canonical && canonical !== self && !isHomeByMistake(canonical, self)) {
    links.set(canonical, { ...links.get(canonical), url: canonical, kind: 'canonical' });
  }
  return [...links.values()];
}

/** Some templates name the home page as every page's canonical, which would leave one hit of a whole site. */
function isHomeByMistake(canonical: string, page: string): boolean {
  const home = new URL(canonical);
  return home.pathname === '/' && !home.search && !/^\/((index|default|home)(\.\w+)?)?$/i.test(new URL(page).pathname);
}

function listOf(of: 'sitemap' | 'folder', { pages, sitemaps }: Sitemap, input: ReadInput): Reading {
  const links = new Map<string, Outlink>();
  for (const [kind, entries] of [['entry', pages] as const, ['sitemap', sitemaps] as const]) {
    for (const { url: written, lastmod } of entries) {
      const url = normalizeWith(written, input, input.plugins);
      if (!url || url === input.url || (kind === 'sitemap' && !sameHostName(url, input.url))) continue;
      links.set(url, lastmod === undefined ? { url, kind } : { url, kind, lastmod });
    }
  }
  return { kind: 'list', of, links: [...links.values()], signature: digest(JSON.stringify([...links.values()])) };
}

export async function read(input: ReadInput): Promise<Reading> {
  const { url, bytes, expected, fault } = input;
  if (url.startsWith('file:') && input.contentType === FOLDER_LISTING) {
    const lines = new TextDecoder().decode(bytes).split(/\r?\n/);
    return listOf('folder', { pages: lines.map((line) => ({ url: line })), sitemaps: [] }, input);
  }
  const sitemap = expected === 'page' || fault ? undefined : readSitemap(bytes, url, expected === 'sitemap');
  if (sitemap) return listOf('sitemap', sitemap, input);
  const extraction = expected === 'sitemap' ? undefined : fault ? extractName(input, fault) : await extract(input);
  if (!extraction) return { kind: 'unsupported' };
  if (extraction.feed) {
    const links: Outlink[] = isCommentFeed(url, extraction.title) ? [] : [{ url, kind: 'feed' }];
    return { kind: 'list', of: 'feed', links, signature: '' };
  }
  if (extraction.type === 'script') {
    const links = linksOf(extraction, input);
    return { kind: 'list', of: 'script', links, signature: digest(JSON.stringify(links)) };
  }

  const target = extraction.refresh && normalizeWith(extraction.refresh, input, input.plugins);
  if (target && target !== url && expected !== 'page') return { kind: 'refresh', target };
  const page = await filterPage(extraction, input);
  const content = {
    ...contentOf(page, input.settings),
    copy: fault ? undefined : rawCopyOf(input, extraction),
  };
  const { title, text, extraText, robots } = extraction;
  return {
    kind: 'page',
    content,
    noindex: robots.noindex,
    droppedBy: page.droppedBy,
    wall: extraction.wall === true,
    links: linksOf(extraction, input),
    fault: extraction.fault,
    ...gistOf(url, `${title} ${text} ${extraText}`, content.signature),
  };
}
