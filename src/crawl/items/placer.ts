// Gives new entries their URLs, and queues their pages.
import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import type { FeedRow, ItemRow } from '../../store/feed-tables.ts';
import { feedOptionsOf } from '../../store/feeds.ts';
import { Lane, type UrlRow } from '../../store/tables.ts';
import { digest } from '../digest.ts';
import { enqueue } from '../frontier/frontier.ts';
import type { Marked } from './identity.ts';
import { hasPage } from './placing.ts';
import { advertisersOf, reachItem } from './scoped.ts';

export const wantsPages = (feed: FeedRow, config: Config): boolean =>
  feedOptionsOf(feed).fullText ?? config.forUrl(feed.url).feeds.fullText;

/** An entry with no page of its own gets a fragment, which no crawled URL has. */
function addressOf(entry: Marked, feed: FeedRow, taken: ReadonlySet<string>): string {
  const { link, fragment, guid, marks, date } = entry;
  const choices = [entry.ownsLink && link, fragment && `${link}#${fragment}`];
  const made = `${link ?? feed.link ?? feed.url}#item-${digest(guid ?? '', marks.words, String(date)).slice(0, 12)}`;
  return choices.find((choice) => choice && !taken.has(choice)) || made;
}

/** Has the page of an item fetched, ahead of the backlog. */
export function askForPage(batch: Batch, url: UrlRow, feed: FeedRow): void {
  if (feed.private) batch.urls.put(Object.assign(url, { mayBePrivate: 1 }));
  enqueue(batch, url, Lane.urgent);
}

export class Placer {
  readonly touched: number[] = [];
  readonly #batch: Batch;
  readonly #feed: FeedRow;
  readonly #config: Config;
  readonly #taken: Set<string>;
  /** Where items of other feeds with the same link have ended up. */
  readonly #homes: Map<string, number>;

  constructor(batch: Batch, feed: FeedRow, candidates: readonly ItemRow[], config: Config) {
    this.#batch = batch;
    this.#feed = feed;
    this.#config = config;
    this.#taken = new Set(candidates.flatMap(({ feedId, address }) => (feedId === feed.id ? address : [])));
    this.#homes = new Map(candidates.map(({ address, urlId }) => [address, urlId]));
  }

  /** Finds the entries their URLs. Those that a source's feed does not take are left out. */
  async place(
    entries: readonly Marked[],
  ): Promise<Map<Marked, Pick<ItemRow, 'address' | 'urlId' | 'pageId' | 'scoped'>>> {
    const [batch, feed, config] = [this.#batch, this.#feed, this.#config];
    const scoped = feed.state === 'named' ? 0 : 1;
    const advertisers = scoped && entries.length > 0 ? await advertisersOf(batch, feed) : [];
    const addresses = new Map<Marked, string>();
    for (const entry of entries) {
      const address = addressOf(entry, feed, this.#taken);
      if (this.#taken.has(address)) continue;
      if (scoped && (address !== entry.link || !(await reachItem(batch, address, advertisers, config)))) continue;
      this.#taken.add(address);
      addresses.set(entry, address);
    }
    const rows = await batch.ensureUrls([...addresses.values()].filter((address) => !this.#homes.has(address)));
    const ids = [...addresses.values()].map((address) => this.#homes.get(address) ?? (rows.get(address) as UrlRow).id);
    await batch.urls.load(ids);
    await batch.documents.load(ids);
    this.touched.push(...ids);
    return new Map(
      [...addresses].map(([entry, address], i) => {
        const url = batch.urls.get(ids[i]) as UrlRow;
        const isWanted = address === entry.link && (scoped === 1 || wantsPages(feed, config));
        if (isWanted && !(url.visited && hasPage(batch, url))) askForPage(batch, url, feed);
        return [entry, { address, urlId: url.id, pageId: isWanted ? url.id : null, scoped }];
      }),
    );
  }
}
