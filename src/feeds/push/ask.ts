// One request to a hub or cloud, and what is kept of it.
import type { Reply, Setback } from '../../crawl/fetch/errands.ts';
import { tidy } from '../../extract/tidy.ts';
import type { Batch } from '../../store/batch.ts';
import type { SubscriptionRow } from '../../store/feed-tables.ts';
import { cloudRefusal, cloudRequest } from './cloud.ts';
import type { PushParts } from './parts.ts';
import { isAtPublicAddress, isLocalUrl, MEND } from './reachability.ts';
import { activate, changeSubscription, dropSubscription, unguessable } from './subscriptions.ts';
import { CLOUD_LEASE, LONGEST_WAIT_MS, retryWaitMs, verificationWaitMs } from './timing.ts';
import { hubRequest } from './websub.ts';

/** After so many requests to unsubscribe, the 410 of the callback has to do. */
const LEAVING_TRIES = 4;
const ANSWER_BYTES = 64 * 1024;
const LONGEST_REASON = 200;

/** Stored before the request, since the hub may call back before it answers. */
function noteAsking(subscription: SubscriptionRow, base: string, isPrivate: boolean, now: number): SubscriptionRow {
  const { state, tries, protocol } = subscription;
  Object.assign(subscription, { tries: tries + 1, dueAt: now + verificationWaitMs(tries + 1) });
  if (state === 'leaving') return subscription;
  // A repeated request keeps its secret, for there is no telling which of them a verification is for.
  if (protocol === 'websub') subscription.nextSecret ??= unguessable();
  const wasIgnored = tries > 0 && (state === 'pending' || state === 'unreachable');
  return Object.assign(subscription, {
    base,
    private: isPrivate ? 1 : 0,
    state: wasIgnored ? 'unreachable' : 'pending',
    message: wasIgnored ? `The hub took the request but never called ${base}; ${MEND}.` : null,
  });
}

function whyFailed(subscription: SubscriptionRow, answer: Reply | Setback): string | undefined {
  const { protocol, base } = subscription;
  const perhaps = `If it cannot call ${base}, ${MEND}.`;
  if (!answer.ok) return answer.reason.startsWith('http-') ? `${answer.message} ${perhaps}` : answer.message;
  const refusal = protocol === 'cloud' ? cloudRefusal(subscription, answer.response.body) : undefined;
  return refusal && `The cloud refused: ${tidy(refusal, LONGEST_REASON).replace(/\.$/, '')}. ${perhaps}`;
}

async function noteAnswer(
  batch: Batch,
  subscription: SubscriptionRow,
  asked: SubscriptionRow,
  answer: Reply | Setback,
): Promise<void> {
  if (answer.ok && !answer.response.private) subscription.private = 0;
  // A verification, a denial or a removal has overtaken the answer.
  if (subscription.state !== asked.state || subscription.tries !== asked.tries) return;
  const message = whyFailed(subscription, answer);
  if (message === undefined) {
    if (subscription.protocol === 'cloud') await activate(batch, subscription, CLOUD_LEASE);
    else subscription.dueAt = batch.now + verificationWaitMs(subscription.tries);
    return;
  }
  subscription.dueAt = Math.max(batch.now + retryWaitMs(subscription.tries), (!answer.ok && answer.retryAt) || 0);
  if (subscription.state !== 'leaving') Object.assign(subscription, { state: 'failed', message });
}

/** Subscribes, renews or unsubscribes, whichever is due. Callbacks begin with `base`. */
export async function ask(parts: PushParts, due: SubscriptionRow, base: string, signal: AbortSignal): Promise<void> {
  const { store, errands } = parts;
  if (due.state === 'leaving' && due.tries >= LEAVING_TRIES) return dropSubscription(store, due.id);
  const isPrivate = due.mayBePrivate === 1 && !(await isAtPublicAddress(due.hub, parts.resolve));
  const asked = await changeSubscription(store, due.id, (subscription, { now }) => {
    if (subscription.dueAt > now) return undefined;
    if (isPrivate || !isLocalUrl(base) || subscription.state === 'leaving')
      return noteAsking(subscription, base, isPrivate, now);
    const message = `${subscription.host} cannot call ${base}, which is not a public address; ${MEND}.`;
    Object.assign(subscription, { base, state: 'unreachable', message, tries: 0, dueAt: now + LONGEST_WAIT_MS });
    return undefined;
  });
  if (!asked) return;
  const answer = await errands.run({
    url: asked.hub,
    post: asked.protocol === 'cloud' ? cloudRequest(asked) : hubRequest(asked),
    mayBePrivate: asked.mayBePrivate === 1,
    // Some clouds answer in JSON unless XML is asked for first.
    accept: 'application/xml,text/xml,*/*;q=0.8',
    ...{ robots: false, urgent: true, maxBytes: ANSWER_BYTES, signal },
  });
  await changeSubscription(store, due.id, (subscription, batch) => noteAnswer(batch, subscription, asked, answer));
  parts.poller.nudge();
}
