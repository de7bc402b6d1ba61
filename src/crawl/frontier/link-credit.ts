// What links give their targets: a share of the page's score, as in OPIC, and their texts. A page takes back what it
// gave before it gives again, so scores do not inflate with each visit, and the text of a deleted link goes.
import type { Settings } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import { type Anchors, coarseScore } from '../../store/inlinks.ts';
import type { UrlRow } from '../../store/tables.ts';
import { hostOf } from '../../url/scope.ts';
import type { Outlink } from './outlink.ts';

export const SEED_SCORE = 1;
/** The part of its score that a page passes on. Below 1, so that scores settle around a cycle. */
const DAMPING = 0.85;
const MAX_ANCHORS = 16;
const RELINK_EVERY_MS = 86_400_000;

export const shareOf = (score: number, links: number): number => (links === 0 ? 0 : (score * DAMPING) / links);

/** Never above 1, so that scores still settle. Undefined for 1, which is not stored. */
export function weightOf({ url, kind }: Outlink, from: string, scope: Settings['scope']): number | undefined {
  const { internalWeight, externalWeight } = scope;
  if (kind || (internalWeight === 1 && externalWeight === 1)) return undefined;
  return (hostOf(url) === hostOf(from) ? internalWeight : externalWeight) / Math.max(1, internalWeight, externalWeight);
}

interface Account {
  score: number;
  /** Parsed only when a link has text. */
  anchors?: Map<string, number>;
}

/** Sums a batch's changes, so that each target is written once. */
export class LinkCredit {
  readonly #accounts = new Map<UrlRow, Account>();

  give(target: UrlRow, link: Outlink, share: number): void {
    this.#add(target, link, share, 1);
  }

  takeBack(target: UrlRow, link: Outlink, share: number): void {
    this.#add(target, link, -share, -1);
  }

  scoreOf(url: UrlRow): number {
    return this.#accounts.get(url)?.score ?? url.score;
  }

  #add(target: UrlRow, { texts, weight = 1 }: Outlink, share: number, links: number): void {
    const account = this.#accounts.get(target) ?? { score: target.score };
    this.#accounts.set(target, account);
    account.score = Math.max(0, account.score + share * weight);
    if (!texts) return;
    account.anchors ??= new Map(JSON.parse(target.anchors) as Anchors);
    for (const text of texts) {
      const count = account.anchors.get(text);
      if (count !== undefined) account.anchors.set(text, Math.max(0, count + links));
      else if (links > 0) account.anchors.set(text, links);
    }
  }

  settle(batch: Batch): void {
    for (const [url, { score, anchors: counts }] of this.#accounts) {
      let { anchors } = url;
      let rankChanged = url.visited === 1 && coarseScore(score) !== coarseScore(url.score);
      if (counts) {
        const kept = [...counts].filter(([, links]) => links > 0).slice(0, MAX_ANCHORS);
        anchors = JSON.stringify(kept);
        rankChanged ||= url.visited === 1 && anchors !== url.anchors && textsDiffer(kept, JSON.parse(url.anchors));
      }
      if (anchors === url.anchors && Math.abs(score - url.score) <= url.score * 1e-9) continue;
      if (rankChanged) url.relinkAt = url.relinkedAt + RELINK_EVERY_MS;
      batch.urls.put(Object.assign(url, { score, anchors }));
    }
  }
}

const textsDiffer = (a: Anchors, b: Anchors): boolean =>
  a.length !== b.length || a.some(([text], i) => text !== b[i]?.[0]);
