// Follows links for every source that reaches their page. The links may be just read or stored long ago: a new
// source, a shorter way to a page or a wider rule costs no request.
import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import { optionsOf } from '../../store/sources.ts';
import { Lane, type UrlRow } from '../../store/tables.ts';
import { movedRoot } from '../../url/scope.ts';
import { admit, loadAround, type Reach, reachesOf } from './frontier.ts';
import { LinkCredit, shareOf } from './link-credit.ts';
import { linkRefusal } from './link-rules.ts';
import type { Outlink } from './outlink.ts';

/** A sitemap's date may have no time, and then a change on the day of our last visit looks older than that visit. */
const LASTMOD_SLACK_MS = 86_400_000;

export interface Linker {
  url: UrlRow;
  links: readonly Outlink[];
  /** It came from a private address, and so may lead to others. */
  private: boolean;
  /** The run that it passes on, if it has no new text. */
  run: string | null;
  /** It redirects somewhere else than it did. */
  moved?: boolean;
}

/** The targets that each linker's links were followed to, by URL. */
export type Followed = Map<UrlRow, Map<string, UrlRow>>;

const isSeedRedirect = (link: Outlink, { row }: Reach): boolean =>
  link.kind === 'redirect' && row.depth === 0 && !link.url.startsWith('file:');

function depthThrough({ kind }: Outlink, depth: number): number {
  if (kind === 'redirect' || kind === 'sitemap') return depth;
  // Depth 0 marks a seed, and these must not pass for one.
  return kind === 'detour' || kind === 'canonical' ? Math.max(1, depth) : depth + 1;
}

/** Records that a source reaches the target. True if that is news. */
function extendReach(batch: Batch, linker: Linker, link: Outlink, target: UrlRow, reach: Reach): boolean {
  const { source } = reach;
  const depth = depthThrough(link, reach.row.depth);
  const known = batch.reach.find(target.id, source.id);
  const shorter = !known || depth < known.depth;
  if (isSeedRedirect(link, reach) && (shorter || linker.moved)) {
    batch.sources.put(Object.assign(source, { root: movedRoot(source.root, link.url) }));
  }
  if (!shorter) return false;
  const row = known ?? { urlId: target.id, sourceId: source.id, depth, counted: 0, pending: 0 };
  const depthMatters = depth === 0 || optionsOf(source).depth !== undefined;
  if (target.visited && (!known || depthMatters)) row.pending = 1;
  if (!known && target.visited) batch.changed.add(target.id);
  batch.reach.put(Object.assign(row, { depth }));
  return true;
}

function arrive(batch: Batch, linker: Linker, link: Outlink, target: UrlRow, reaches: Reach[], config: Config): void {
  const isNew = !target.visited && target.readyAt === null && target.held === null;
  const isHop = link.kind === 'redirect' || link.kind === 'detour' || link.kind === 'sitemap';
  const update = (change: Partial<UrlRow>): true => {
    batch.urls.put(Object.assign(target, change));
    return true;
  };
  let reconsider = false;
  for (const reach of reaches) reconsider = extendReach(batch, linker, link, target, reach) || reconsider;
  if (isNew) update({ run: linker.run, hops: isHop ? linker.url.hops + 1 : 0 });
  else if (linker.run === null && target.run !== null) reconsider = update({ run: null });
  if (link.kind === 'sitemap' && !target.sitemap) update({ sitemap: 1 });

  let due = isNew || (reconsider && target.held !== null);
  if (linker.private && !target.mayBePrivate) due = update({ mayBePrivate: 1 });
  if (link.lastmod !== undefined && link.lastmod !== target.lastmod) {
    const slack = target.lastmod === null ? 0 : LASTMOD_SLACK_MS;
    due ||= link.lastmod + slack > (batch.visits.get(target.id)?.visitedAt ?? Number.POSITIVE_INFINITY);
    update({ lastmod: link.lastmod });
  }
  if (due) admit(batch, target, config, isHop ? Lane.urgent : Lane.normal);
}

function judge(batch: Batch, linker: Linker, config: Config): Map<Outlink, Reach[]> {
  const reaches = reachesOf(batch, linker.url);
  for (const { row } of reaches) if (row.pending) batch.reach.put(Object.assign(row, { pending: 0 }));
  const admitted = new Map<Outlink, Reach[]>();
  for (const link of linker.links) {
    const following = reaches.filter(
      (reach) => isSeedRedirect(link, reach) || !linkRefusal(link, linker.url.url, reach.source, config),
    );
    if (following.length > 0) admitted.set(link, following);
  }
  return admitted;
}

/** Makes `links` the links of each linker, in place of those stored. Needs `loadAround` for the linkers. */
export async function followLinks(batch: Batch, linkers: readonly Linker[], config: Config): Promise<Followed> {
  await batch.outlinks.load(linkers.map(({ url }) => url.id));
  const plans = linkers.map((linker) => {
    const stored = batch.outlinks.get(linker.url.id);
    const before = stored ? (JSON.parse(stored.links) as Outlink[]).filter(({ given }) => given) : [];
    return { linker, stored, before, admitted: judge(batch, linker, config) };
  });
  const links = plans.flatMap(({ admitted }) => [...admitted.keys()]);
  const targets = await batch.ensureUrls(links.map(({ url }) => url));
  const dropped = plans.flatMap(({ before }) => before.map(({ url }) => url).filter((url) => !targets.has(url)));
  const formerTargets = await batch.findUrls(new Set(dropped));
  await loadAround(batch, [...targets.values()]);
  await batch.visits.load(links.flatMap(({ url, lastmod }) => (lastmod ? (targets.get(url)?.id ?? []) : [])));

  const credit = new LinkCredit();
  const followed: Followed = new Map();
  for (const { linker, stored, before, admitted } of plans) {
    const reached = new Map<string, UrlRow>();
    const share = shareOf(credit.scoreOf(linker.url), admitted.size);
    for (const link of before) {
      const target = targets.get(link.url) ?? formerTargets.get(link.url);
      if (target) credit.takeBack(target, link, stored?.share ?? 0);
    }
    for (const [link, reaches] of admitted) {
      const target = targets.get(link.url) as UrlRow;
      reached.set(link.url, target);
      credit.give(target, link, share);
      arrive(batch, linker, link, target, reaches, config);
    }
    followed.set(linker.url, reached);
    if (linker.url.url.startsWith('file:')) await lookForUnlisted(batch, before, reached, formerTargets, config);

    const json = JSON.stringify(linker.links.map((link) => ({ ...link, given: admitted.has(link) || undefined })));
    const row = { urlId: linker.url.id, share, private: linker.private ? 1 : 0, links: json } as const;
    if (linker.links.length === 0) batch.outlinks.delete(row.urlId);
    else if (json !== stored?.links || share !== stored.share || row.private !== stored.private)
      batch.outlinks.put(row);
  }
  credit.settle(batch);
  return followed;
}

/** A file that has left its folder's listing is looked for now, and not when it is next due. */
async function lookForUnlisted(
  batch: Batch,
  before: readonly Outlink[],
  reached: ReadonlyMap<string, UrlRow>,
  formerTargets: ReadonlyMap<string, UrlRow>,
  config: Config,
): Promise<void> {
  const unlisted = before.filter(({ kind, url }) => kind === 'entry' && !reached.has(url));
  const files = unlisted.flatMap(({ url }) => formerTargets.get(url) ?? []);
  await loadAround(batch, files);
  for (const file of files) if (file.visited) admit(batch, file, config);
}
