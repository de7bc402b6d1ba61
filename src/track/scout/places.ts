// What is known of a page beyond its links. It is stored, since the page alone would not show it tomorrow.
import type { TrackRow } from '../../store/track-tables.ts';
import type { Choice, Hunt, LinkPage } from '../likeness/types.ts';
import type { SiteReader } from './site-reader.ts';

type Place = Pick<TrackRow, 'page' | 'pagePrivate' | 'list' | 'listPrivate' | 'pageDoubt'>;

export const NOWHERE: Place = { page: null, pagePrivate: 0, list: null, listPrivate: 0, pageDoubt: null };

export class Places {
  readonly #reader: SiteReader;
  readonly #lists = new Map<string, Pick<Place, 'list' | 'listPrivate'>>();
  readonly #doubts = new Map<string, string>();

  constructor(reader: SiteReader) {
    this.#reader = reader;
  }

  /** `page` is the stored page, as it was just read. */
  recall(page: LinkPage, { list, listPrivate, pageDoubt }: Place): void {
    if (list) this.#lists.set(page.url, { list, listPrivate });
    if (pageDoubt) this.#doubts.set(page.url, pageDoubt);
  }

  /** `judge` chooses by a page's links alone. */
  async learn({ page, choice, list }: Hunt, judge: (page: LinkPage) => Choice): Promise<void> {
    if (!page) return;
    const visit = list === undefined ? undefined : await this.#reader.visit(list);
    if (visit?.ok && visit.reading.kind === 'page' && visit.reading.url !== page.url)
      this.#lists.set(page.url, { list: visit.entrance, listPrivate: visit.private ? 1 : 0 });
    const doubt = !choice.link && judge(page).link ? choice.candidates[0]?.reasons.at(-1) : undefined;
    if (doubt) this.#doubts.set(page.url, doubt);
    else if (choice.link) this.trust(page);
  }

  trust(page: LinkPage): void {
    this.#doubts.delete(page.url);
  }

  forgetList(page: LinkPage): void {
    this.#lists.delete(page.url);
  }

  /** The choice, less its lock if the page is in doubt. */
  weigh(page: LinkPage, choice: Choice): Choice {
    const doubt = this.#doubts.get(page.url);
    if (!doubt || !choice.link) return choice;
    const [best, ...others] = choice.candidates;
    const candidates = [{ ...best, reasons: [...best.reasons, doubt] }, ...others];
    return { state: 'unsure', link: null, confidence: choice.confidence / 2, editionDate: null, candidates };
  }

  /** Nothing, if the page cannot be read. */
  async of(page: LinkPage | null): Promise<Partial<Place>> {
    const visit = page && (await this.#reader.visit(page.url));
    if (!page || !visit?.ok) return {};
    const place = { page: visit.entrance, pagePrivate: visit.private ? 1 : 0 } as const;
    return { ...NOWHERE, ...place, ...this.#lists.get(page.url), pageDoubt: this.#doubts.get(page.url) ?? null };
  }
}
