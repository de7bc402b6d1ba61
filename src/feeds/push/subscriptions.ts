// Keeps a feed's subscriptions in line with what it offers.
import { randomBytes } from 'node:crypto';
import type { Batch } from '../../store/batch.ts';
import { type Db, deleteIn, selectIn, upsertRows } from '../../store/bulk.ts';
import type { FeedRow, SubscriptionRow } from '../../store/feed-tables.ts';
import { endSubscriptions, subscriptionsOf } from '../../store/push.ts';
import type { Store } from '../../store/store.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import { hostOf } from '../../url/scope.ts';
import { hint } from '../hints.ts';
import { offerOf, type PushOffer } from '../offer.ts';
import { cloudTarget } from './cloud.ts';
import { renewalWaitMs } from './timing.ts';

type Target = Pick<SubscriptionRow, 'protocol' | 'hub' | 'topic' | 'procedure'>;

export const unguessable = (): string => randomBytes(24).toString('hex');

export async function findSubscription(db: Db, id: string): Promise<SubscriptionRow | undefined> {
  return (await selectIn(db, 'subscriptions', 'id', [id]))[0];
}

/** A cloud only says that something is new, so it stands in while no hub works. */
export function targetsOf(
  { hubs, topic, cloud }: PushOffer,
  current: readonly SubscriptionRow[],
  now: number,
): Target[] {
  const targets = hubs.flatMap((written): Target[] => {
    const hub = normalizeUrl(written);
    return hub ? [{ protocol: 'websub', hub, topic, procedure: null }] : [];
  });
  const atHubs = targets.map((target) => current.find((one) => isSame(one, target)));
  const hasCloud = current.some(({ protocol }) => protocol === 'cloud');
  const needsCloud = atHubs.every((one) => one && one.expiresAt <= now && (hasCloud || one.state !== 'pending'));
  const standIn = cloud && needsCloud && cloudTarget(cloud);
  return standIn ? [...targets, standIn] : targets;
}

const isSame = (a: Target, b: Target): boolean =>
  a.protocol === b.protocol && a.hub === b.hub && a.topic === b.topic && a.procedure === b.procedure;

function newSubscription(target: Target, feed: FeedRow, succeeds: boolean, now: number): SubscriptionRow {
  return {
    ...{ id: unguessable(), feedId: feed.id, ...target, host: hostOf(target.hub) },
    ...{ mayBePrivate: feed.private, private: 0, base: null, state: 'pending', message: null },
    ...{
      secret: null,
      nextSecret: null,
      succeeds: succeeds ? 1 : 0,
      tries: 0,
      dueAt: now,
      expiresAt: 0,
      pushedAt: null,
    },
  };
}

/** Adds the subscriptions that a feed lacks, and ends those that it no longer wants. The feed may be gone. */
export async function review(batch: Batch, feedId: number): Promise<void> {
  const { db, now } = batch;
  const feed = await batch.feeds.one(feedId);
  const offer = feed && offerOf(feed);
  const current = await subscriptionsOf(db, feedId);
  const targets = offer ? targetsOf(offer, current, now) : [];
  const unwanted = current.filter((one) => !targets.some((target) => isSame(one, target)));
  await endSubscriptions(db, unwanted, now);
  if (!feed) return;

  const wanted: SubscriptionRow[] = [];
  for (const target of targets) {
    if (wanted.some((one) => isSame(one, target))) continue;
    const known = current.find((one) => isSame(one, target));
    wanted.push(
      known ? { ...known, mayBePrivate: feed.private } : newSubscription(target, feed, unwanted.length > 0, now),
    );
  }
  await upsertRows(db, 'subscriptions', ['id'], wanted);
  const pushedUntil = Math.max(0, ...wanted.map(({ expiresAt }) => expiresAt));
  batch.feeds.put(Object.assign(feed, { subscribeAt: null, pushedUntil }));
}

/** Changes a subscription, if it is still there, and with it what follows for its feed. */
export function changeSubscription<T>(
  store: Store,
  id: string,
  work: (subscription: SubscriptionRow, batch: Batch) => Promise<T> | T,
): Promise<T | undefined> {
  return store.write(async (batch) => {
    const subscription = await findSubscription(batch.db, id);
    if (!subscription) return undefined;
    const result = await work(subscription, batch);
    await upsertRows(batch.db, 'subscriptions', ['id'], [subscription]);
    await review(batch, subscription.feedId);
    return result;
  });
}

export function dropSubscription(store: Store, id: string): Promise<void> {
  return store.write(({ db }) => deleteIn(db, 'subscriptions', 'id', [id]));
}

export async function hintFeedOf(batch: Batch, { feedId }: SubscriptionRow): Promise<void> {
  const feed = await batch.feeds.one(feedId);
  if (feed) hint(batch, feed);
}

/** Puts it in force for so many seconds. */
export async function activate(batch: Batch, subscription: SubscriptionRow, lease: number): Promise<void> {
  // Nobody pushes what came out before now. But a feed whose topic changes with each poll must not be polled for ever.
  if (subscription.expiresAt <= batch.now && !subscription.succeeds) await hintFeedOf(batch, subscription);
  Object.assign(subscription, {
    ...{ state: 'active', message: null, succeeds: 0, tries: 0 },
    ...{ secret: subscription.nextSecret, nextSecret: null },
    ...{ expiresAt: batch.now + lease * 1000, dueAt: batch.now + renewalWaitMs(lease) },
  });
}
