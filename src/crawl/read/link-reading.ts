// A body as the spider of tracked files sees it. It runs in a worker thread.
import { extract } from '../../extract/extract.ts';
import type { Sitemap } from '../../extract/extraction.ts';
import { linksInContext, type PlacedLink } from '../../extract/html/link-context.ts';
import { readSitemap } from '../../extract/sitemap.ts';
import type { ReadInput } from './reading.ts';

export type LinkReading =
  | { kind: 'page'; title: string; links: PlacedLink[]; wall: boolean; refresh: string | undefined }
  | ({ kind: 'sitemap' } & Sitemap)
  | { kind: 'file' };

export async function readLinks(input: ReadInput): Promise<LinkReading> {
  const sitemap = readSitemap(input.bytes, input.url, false);
  if (sitemap) return { kind: 'sitemap', ...sitemap };
  const page = linksInContext(input);
  if (!page) return { kind: 'file' };
  const said = await extract(input);
  return { kind: 'page', ...page, wall: said?.wall === true, refresh: said?.refresh };
}
