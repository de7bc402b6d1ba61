import type { Db } from '../../store/bulk.ts';
import type { SubscriptionRow } from '../../store/feed-tables.ts';
import { subscriptionsOf } from '../../store/push.ts';
import type { PushOffer } from '../offer.ts';
import type { SubscriptionReport } from '../reports.ts';
import { MEND } from './reachability.ts';
import { targetsOf } from './subscriptions.ts';

const BEST_FIRST: SubscriptionReport['state'][] = ['active', 'pending', 'unreachable', 'denied', 'failed', 'waiting'];
const WAITING = { state: 'waiting', message: 'It is subscribed to while `freshet serve` runs.' } as const;

function standing(subscription: SubscriptionRow, now: number): Pick<SubscriptionReport, 'state' | 'message'> {
  const { state, message, base, expiresAt } = subscription;
  if (expiresAt > now) return { state: 'active', message: message && `It is not renewed yet. ${message}` };
  if (base === null || state === 'active' || state === 'leaving') return WAITING;
  if (state === 'pending') return { state, message: `The hub has yet to call ${base}; if it never does, ${MEND}.` };
  return { state, message };
}

export async function reportSubscription(db: Db, feedId: number, offer: PushOffer): Promise<SubscriptionReport> {
  const now = Date.now();
  const reports = (await subscriptionsOf(db, feedId)).map((subscription) => ({
    ...standing(subscription, now),
    hub: subscription.hub,
    expiresAt: subscription.expiresAt > now ? new Date(subscription.expiresAt).toISOString() : null,
    pushedAt: subscription.pushedAt === null ? null : new Date(subscription.pushedAt).toISOString(),
  }));
  const [best] = reports.sort((a, b) => BEST_FIRST.indexOf(a.state) - BEST_FIRST.indexOf(b.state));
  if (best) return best;
  const [target] = targetsOf(offer, [], now);
  const unusable = { state: 'failed', message: 'Freshet cannot use the address or protocol that it offers.' } as const;
  return { ...(target ? WAITING : unusable), hub: target?.hub ?? null, expiresAt: null, pushedAt: null };
}
