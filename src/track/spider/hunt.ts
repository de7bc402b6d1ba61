import type { Sitemap } from '../../extract/extraction.ts';
import type { PlacedLink } from '../../extract/html/link-context.ts';
import { fileNameOf } from '../../extract/media-type.ts';
import { inArea, isAssetUrl, originOf } from '../../url/scope.ts';
import { choose, LOST } from '../likeness/choose.ts';
import { isFileType, splitEnding } from '../likeness/file-type.ts';
import { bareLink } from '../likeness/profile.ts';
import type { Hunt, HuntOptions, LinkPage, Profile, Reading } from '../likeness/types.ts';
import { betterOf, type Finding, findingOf, isWorthRequest, verdictOn } from './findings.ts';
import { firstLeads, type Lead, leadAt, leadsFrom } from './leads.ts';
import { type Scent, scentOf } from './scent.ts';
import { Trail } from './trail.ts';

/** How many links of one page may be opened to see whether they are pages. */
const MOST_PROBES = 3;

const showsFileType = (url: string): boolean => isFileType(splitEnding(fileNameOf(url)).type);

class Spider {
  readonly #profile: Profile;
  readonly #options: HuntOptions;
  readonly #sniff: (link: PlacedLink) => Scent;
  readonly #trail = new Trail();
  /** Menus come again on every page, and are judged once. */
  readonly #seen = new Set<string>();
  readonly #homes = new Set<string>();
  readonly #budget: number;
  #held: Finding | undefined;
  #spent = 0;

  constructor(profile: Profile, options: HuntOptions) {
    this.#profile = profile;
    this.#options = options;
    this.#sniff = scentOf(profile, options.settings);
    this.#budget = options.budgetLeft();
  }

  async run(): Promise<Hunt> {
    const { from, sitemaps = [], knownPages, budgetLeft } = this.#options;
    const first = firstLeads(this.#profile.known[this.#profile.known.length - 1].url, from, sitemaps);
    for (const { url } of first) this.#homes.add(`${originOf(url)}/`);
    this.#trail.add(first);
    let unread = knownPages;
    while (budgetLeft() > 0) {
      const progress = { held: this.#held, spent: this.#spent, budget: this.#budget, from };
      const lead = this.#trail.take((each, priority) => isWorthRequest(each, priority, progress));
      if (!lead) break;
      await this.#follow(lead, await this.#read(lead.url));
      // Most hunts end on their first page, and need not pay for judging these.
      if (this.#held?.choice.state !== 'locked' || lead.url !== from) {
        for (const page of unread) this.#recall(page);
        unread = [];
      }
    }
    return this.#held ? verdictOn(this.#held, from, this.#options.now) : { page: null, choice: LOST };
  }

  #read(url: string): Promise<Reading> {
    this.#spent++;
    return this.#options.read(url);
  }

  #recall(page: LinkPage): void {
    const { settings, now, broken } = this.#options;
    const scent = this.#sniff(bareLink(page.url, page.title));
    const { confidence } = choose(this.#profile, page, settings, now, broken);
    const lead = { ...leadAt(page.url, Math.max(confidence, 0.8 * scent.promise) * scent.damping), ...scent, depth: 1 };
    this.#trail.add([{ ...lead, promise: Math.max(confidence, scent.promise), family: 'known' }]);
    this.#addLinks(lead, page.links);
  }

  async #follow(lead: Lead, reading: Reading): Promise<void> {
    if (reading?.kind === 'sitemap') this.#addSitemap(lead, reading);
    if (reading?.kind !== 'page' || (reading.url !== lead.url && !this.#trail.visit(reading.url))) return;
    if (lead.depth === 0) this.#homes.add(`${originOf(reading.url)}/`);
    this.#addLinks(lead, reading.links);
    await this.#judge(lead, { url: reading.url, title: reading.title, links: reading.links }, MOST_PROBES);
  }

  /** A link that looks like the file, with no ending to show it, may be the page of one edition. */
  async #judge(lead: Lead, page: LinkPage, probes: number): Promise<void> {
    const { settings, now, broken, budgetLeft } = this.#options;
    const found = findingOf(lead, page, choose(this.#profile, page, settings, now, broken), this.#spent, now);
    if (!found) return;
    const url = found.choice.link?.url;
    const mayProbe = url && !showsFileType(url) && probes > 0 && budgetLeft() > 0;
    const reading = mayProbe && this.#trail.visit(url) ? await this.#read(url) : undefined;
    if (url && reading?.kind === 'page') {
      const inner = { ...lead, url, depth: lead.depth + 1, list: lead.list ?? lead.url };
      await this.#judge(inner, { url: reading.url, title: reading.title, links: reading.links }, probes - 1);
      // If it is only an error page, the caller finds that out and must still have this page to choose on.
      if (this.#held?.lead === inner && this.#held.choice.state === 'locked') return;
    }
    this.#held = betterOf(this.#held, found, settings.threshold);
  }

  #addLinks(parent: Lead, links: readonly PlacedLink[]): void {
    const fresh = links.filter(({ url, text }) => {
      if (this.#seen.size === this.#seen.add(`${url} ${text}`).size || showsFileType(url) || isAssetUrl(url))
        return false;
      return [...this.#homes].some((home) => inArea(url, home, 'domain'));
    });
    this.#trail.add(leadsFrom(parent, fresh, this.#sniff));
  }

  #addSitemap(lead: Lead, { pages, sitemaps }: Sitemap): void {
    const inner = sitemaps.slice(0, 100).map(({ url }) => {
      const { promise, damping } = this.#sniff(bareLink(url));
      return { ...leadAt(url, (0.25 + promise / 2) * damping), depth: 1, family: 'sitemaps' };
    });
    this.#trail.add(inner);
    // A sitemap is no page to come back to, and its entries are as far as can be from a menu's.
    const entries = pages.filter(
      ({ url }) => !showsFileType(url) && [...this.#homes].some((home) => inArea(url, home, 'domain')),
    );
    const leads = leadsFrom(
      { ...lead, depth: 2 },
      entries.map(({ url }) => bareLink(url)),
      this.#sniff,
    );
    this.#trail.add(leads.map((each) => ({ ...each, list: undefined })));
  }
}

/** Looks for the page that carries the series' current edition, best lead first. */
export function hunt(profile: Profile, options: HuntOptions): Promise<Hunt> {
  return new Spider(profile, options).run();
}
