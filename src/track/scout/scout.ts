// Finds the link to the current edition, and proves it by fetching it. Nothing is stored here.
import type { Settings } from '../../config/settings.ts';
import type { PlacedLink } from '../../extract/html/link-context.ts';
import { trackOptionsOf } from '../../store/track-part.ts';
import type { TrackRow } from '../../store/track-tables.ts';
import type { Fetched } from '../editions/download.ts';
import { choose } from '../likeness/choose.ts';
import { afterConfirm, profileOf } from '../likeness/profile.ts';
import type { Choice, Hunt, LinkPage, Profile } from '../likeness/types.ts';
import { type Finding, LOST, withoutPage } from './finding.ts';
import { ifOutage, isOutage, Outage, type Outing } from './outing.ts';
import { doubtWithoutPage, isSearchDue, isSearchUrgent } from './policy.ts';
import { search } from './search.ts';
import { SiteReader } from './site-reader.ts';

/** How many links may prove not to be files before a run gives up. */
const MOST_BROKEN = 4;
/** The page is there, and closed to us. The rest of the site is not searched for a way round. */
const CLOSED = /^(?:http-40[137]|robots|crawl-delay|extraction)$/;

export class Scout {
  /** The links that proved not to be files, and why. */
  readonly broken = new Map<string, string>();
  readonly reader: SiteReader;
  profile: Profile;
  searched = false;
  /** The page of the link that was last tried. It is worth remembering even if the download fails. */
  lastPage: LinkPage | null = null;
  readonly #outing: Outing;
  readonly #track: TrackRow;
  readonly #settings: Settings['track'];
  readonly #fetch: (url: string) => Promise<Fetched>;
  /** The link that last gave the file. */
  readonly #link: string | undefined;

  constructor(outing: Outing, track: TrackRow, fetch: (url: string) => Promise<Fetched>) {
    this.reader = new SiteReader(outing);
    this.#outing = outing;
    this.#track = track;
    this.profile = JSON.parse(track.profile);
    this.#settings = outing.parts.config.forUrl(track.page ?? trackOptionsOf(track).url).track;
    this.#fetch = fetch;
    if (track.page) outing.leads.meet(track.page, track.pagePrivate === 1);
    this.#link = track.link === null ? undefined : outing.leads.meet(track.link, track.linkPrivate === 1);
  }

  /** The track's page, unless that is gone. */
  async readPage(): Promise<LinkPage | null> {
    const { page } = this.#track;
    if (!page) return null;
    const visit = await this.reader.visit(page);
    if (!visit.ok && (isOutage(visit) || CLOSED.test(visit.reason))) throw new Outage(page, visit);
    if (!visit.ok || visit.reading.kind !== 'page') return null;
    if (visit.wall && this.#choose(visit.reading).state === 'lost')
      throw new Outage(page, { message: 'A sign-in or challenge page came in its place.' });
    return visit.reading;
  }

  async find(): Promise<Finding> {
    const page = await this.readPage();
    let found = page ? await this.#prove(page, this.#choose(page)) : LOST;
    if (found.file || (this.hasLikelyLink(found) && !this.#linkIsGoneFrom(page))) return found;
    // A new link that is broken is usually mended where it stands, so the search waits as if it had been made.
    if (this.#track.editions > 0 && [...this.broken.keys()].some((url) => url !== this.#link)) {
      this.searched = this.#track.searches === 0;
      if (this.searched || !isSearchDue(this.#track, Date.now())) return found;
    }
    if (!isSearchDue(this.#track, Date.now())) {
      found = await this.#orOldLink(found);
      if (found.choice.state !== 'lost' || !isSearchUrgent(this.#track)) return found;
    }
    const searched = await this.#search().catch(async (error) => {
      // A server of files may have no pages at all.
      const kept = error instanceof Outage && !this.#track.page ? await this.#orOldLink(LOST) : LOST;
      if (!kept.file) throw error;
      return kept;
    });
    if (searched.file) return searched;
    const isBetter = found.choice.state === 'lost' || (this.hasLikelyLink(searched) && !this.hasLikelyLink(found));
    return this.#orOldLink(isBetter ? searched : found);
  }

  /** A person's word stands in for the likeness. If the link is not on the track's page, the spider looks for its own. */
  async take(url: string): Promise<Finding> {
    const carries = (page: LinkPage | null): boolean => page?.links.some((link) => link.url === url) === true;
    let page = await this.readPage().catch(ifOutage(null));
    const file = await this.#fetch(url);
    if (file.kind === 'broken') throw new Outage(url, { message: file.why });
    if (!carries(page)) page = (await this.#hunt(profileOf({ url })).catch(ifOutage(LOST))).page;
    const link = page?.links.find((each) => each.url === url);
    this.profile = afterConfirm(this.profile, url, page && link ? page : undefined);
    if (!page || !link) return withoutPage(url, file, undefined, LOST);
    const { candidates, link: chosen, editionDate } = this.#choose(page);
    const choice = { link, candidates, confidence: 1, editionDate: chosen?.url === url ? editionDate : null };
    return { page, file, choice: { ...choice, state: 'locked' } };
  }

  #choose(page: LinkPage): Choice {
    return choose(this.profile, page, this.#settings, Date.now(), new Set(this.broken.keys()));
  }

  /** It is the right page, and only a person can choose among its links. */
  hasLikelyLink({ choice }: Finding): boolean {
    const isLikely = ({ url, score }: Choice['candidates'][number]): boolean =>
      !this.broken.has(url) && (score >= this.#settings.threshold || url === this.#link);
    return choice.state === 'unsure' && choice.candidates.some(isLikely);
  }

  /** What is left may be only an archive of older editions. */
  #linkIsGoneFrom(page: LinkPage | null): boolean {
    const isThere = page?.links.some(({ url }) => url === this.#link && !this.broken.has(url));
    return this.#track.editions > 0 && !isThere;
  }

  async #try({ url }: Pick<PlacedLink, 'url'>): Promise<Finding['file']> {
    const file = await this.#fetch(url);
    if (file.kind !== 'broken') return file;
    this.broken.set(url, file.why);
    return undefined;
  }

  async #prove(page: LinkPage, choice: Choice): Promise<Finding> {
    if (!choice.link) return { page, choice };
    if (this.broken.size >= MOST_BROKEN) return { page, choice: { ...choice, state: 'unsure', link: null } };
    this.lastPage = page;
    const file = await this.#try(choice.link);
    return file ? { page, choice, file } : this.#prove(page, this.#choose(page));
  }

  async #hunt(profile: Profile): Promise<Hunt> {
    const from = trackOptionsOf(this.#track).from ?? this.#track.page ?? undefined;
    const options = { from, broken: new Set(this.broken.keys()), settings: this.#settings };
    const found = await search(this.#outing, this.reader, profile, options);
    this.searched = true;
    return found;
  }

  /** When the link that it finds is broken it goes on, and the pages that it has read cost nothing again. */
  async #search(): Promise<Finding> {
    const brokenBefore = this.broken.size;
    const { page, choice } = await this.#hunt(this.profile);
    const found = page ? await this.#prove(page, choice) : LOST;
    if (found.file || this.broken.size === brokenBefore || this.broken.size >= MOST_BROKEN) return found;
    const further = await this.#search();
    return further.choice.state === 'lost' ? found : further;
  }

  async #orOldLink(found: Finding): Promise<Finding> {
    const url = this.#link;
    const file = url && !this.broken.has(url) && !this.hasLikelyLink(found) ? await this.#try({ url }) : undefined;
    if (!url || !file) return found;
    const hadPage = this.profile.known.some((link) => link.how === 'locked') && this.#track.page !== null;
    return withoutPage(url, file, doubtWithoutPage(url, this.profile, hadPage), found);
  }
}
