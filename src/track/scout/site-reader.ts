// Reads pages for the scout and the spider, each at most once in a run.
import { messageOf } from '../../config/errors.ts';
import type { Setback } from '../../crawl/fetch/errands.ts';
import { readInputOf } from '../../crawl/fetch/page-fetch.ts';
import type { SitemapEntry } from '../../extract/extraction.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import type { Reading } from '../likeness/types.ts';
import type { Outing } from './outing.ts';

export type Visit =
  | Setback
  | {
      ok: true;
      reading: NonNullable<Reading>;
      /** The address to come back to: a temporary redirect may lead elsewhere tomorrow. */
      entrance: string;
      private: boolean;
      wall: boolean;
    };

/** A page or a sitemap, or what a server says when it does not know. */
const mayHaveLinks = (contentType = ''): boolean =>
  /^\s*(?:$|;)|html|[/+]xml\b|gzip|text\/plain|octet-stream|unknown/i.test(contentType);

export class SiteReader {
  readonly #outing: Outing;
  readonly #visits = new Map<string, Visit>();

  constructor(outing: Outing) {
    this.#outing = outing;
  }

  /** It is also remembered under the address that the redirects ended at. */
  async visit(url: string, mayRefresh = true): Promise<Visit> {
    const visit = this.#visits.get(url) ?? (await this.#read(url, mayRefresh));
    this.#visits.set(url, visit);
    if (visit.ok && visit.reading.kind === 'page' && !this.#visits.has(visit.reading.url))
      this.#visits.set(visit.reading.url, visit);
    return visit;
  }

  /** Whether this run has read it as a web page. */
  isPage(url: string): boolean {
    const visit = this.#visits.get(url);
    return visit?.ok === true && visit.reading.kind === 'page';
  }

  async #read(url: string, mayRefresh: boolean): Promise<Visit> {
    const { leads, parts } = this.#outing;
    const reply = await this.#outing.ask(url, { wants: mayHaveLinks });
    if (!reply.ok) return reply;
    const { response } = reply;
    const here = normalizeUrl(reply.url) ?? url;
    const found = {
      ok: true,
      entrance: normalizeUrl(reply.movedTo) ?? url,
      private: response.private,
      wall: false,
    } as const;
    if (response.body.length === 0) return { ...found, reading: { kind: 'file' } };

    const read = await parts.readers
      .links(readInputOf(reply.url, response, parts.config.forUrl(here)))
      .catch(messageOf);
    if (typeof read === 'string') return { ok: false, reason: 'extraction', message: read };
    const met = <Link extends SitemapEntry>(links: readonly Link[]): Link[] =>
      links.flatMap((link) => {
        const normal = leads.meet(link.url, response.private);
        return normal ? [{ ...link, url: normal }] : [];
      });
    if (read.kind === 'file') return { ...found, reading: read };
    if (read.kind === 'sitemap')
      return { ...found, reading: { kind: 'sitemap', pages: met(read.pages), sitemaps: met(read.sitemaps) } };

    const target = mayRefresh && read.refresh && leads.meet(read.refresh, response.private);
    const onward = target && target !== here ? await this.visit(target, false) : undefined;
    if (onward?.ok && onward.reading.kind === 'page') return onward;
    return {
      ...found,
      wall: read.wall,
      reading: { kind: 'page', url: here, title: read.title, links: met(read.links) },
    };
  }
}
