// What became of asking for a URL, in the crawler's terms.
import { STATUS_CODES } from 'node:http';
import type { FailureReason, FetchFailure, FetchResponse, Validators } from '../../net/protocol.ts';
import type { Refusal } from '../frontier/link-rules.ts';
import type { Reading } from '../read/reading.ts';
import { type Sign, Weight } from './host-health.ts';

export interface Failure extends Refusal {
  kind: 'failed';
  /** How many tries a round has, before the URL is left for later. */
  tries: number;
  /** Its whole origin cannot be reached. */
  unreachable?: true;
}

interface Provenance {
  validators: Validators;
  readWith: string;
  private: boolean;
  truncated: boolean;
}

export type Answer =
  | (Extract<Reading, { kind: 'page' | 'list' }> & Provenance)
  | { kind: 'unchanged' }
  | { kind: 'redirect'; target: string; permanent: boolean; private: boolean }
  /** With `keep`, what is stored of the page stays. */
  | (Refusal & { kind: 'gone'; keep?: true })
  | (Refusal & { kind: 'skipped'; keep?: true })
  | Failure;

/** Of a request that gave nothing. */
export interface Verdict {
  answer: Extract<Answer, Refusal>;
  sign: Sign;
}

/** Links to pages that never worked say little of the rest of the site. */
const NETWORK: Record<
  Exclude<FailureReason, 'private-address' | 'session'>,
  { tries: number; weight: number; ifNeverWell?: number }
> = {
  dns: { tries: 3, weight: Weight.unreachable },
  connect: { tries: 3, weight: Weight.unreachable },
  tls: { tries: 2, weight: Weight.unreachable },
  timeout: { tries: 2, weight: Weight.brokenOff, ifNeverWell: Weight.serverError },
  'connection-lost': { tries: 3, weight: Weight.brokenOff, ifNeverWell: Weight.none },
  'bad-response': { tries: 2, weight: Weight.serverError, ifNeverWell: Weight.none },
  proxy: { tries: 2, weight: Weight.brokenOff },
  credentials: { tries: 1, weight: Weight.none },
  render: { tries: 1, weight: Weight.none },
  unreadable: { tries: 1, weight: Weight.none },
  'too-large': { tries: 1, weight: Weight.none },
  unwritable: { tries: 1, weight: Weight.none },
  outage: { tries: 1, weight: Weight.none },
  aborted: { tries: 3, weight: Weight.none },
};

/** `wasWell` says that the URL has been read before. */
export function networkVerdict({ reason, message }: Omit<FetchFailure, 'ok'>, wasWell: boolean): Verdict {
  if (reason === 'private-address' || reason === 'session') {
    return {
      answer: { kind: 'skipped', reason, message, keep: true },
      sign: { kind: 'trouble', weight: Weight.none, message },
    };
  }
  const { tries, weight, ifNeverWell = weight } = NETWORK[reason];
  return {
    answer: { kind: 'failed', reason, message, tries, ...(weight === Weight.unreachable && { unreachable: true }) },
    sign: { kind: 'trouble', weight: wasWell ? weight : ifNeverWell, message },
  };
}

const MENDS: Record<number, string> = {
  401: ' Set or check fetch.user and fetch.password, or fetch.token, under [sites].',
  407: ' Name the proxy and its password in fetch.proxy.',
};

export const describeStatus = (status: number): string =>
  `The server answered ${status}${STATUS_CODES[status] ? ` ${STATUS_CODES[status]}` : ''}.${MENDS[status] ?? ''}`;

/** For a status that brings neither content nor a redirect. */
export function statusVerdict(
  { status, retryAfterMs }: Pick<FetchResponse, 'status' | 'retryAfterMs'>,
  wasWell: boolean,
): Verdict {
  const [reason, message] = [`http-${status}`, describeStatus(status)];
  const failed = (tries: number): Failure => ({ kind: 'failed', reason, message, tries });
  if (status === 404 || status === 410) return { answer: { kind: 'gone', reason, message }, sign: { kind: 'well' } };
  if (status === 429 || status === 503) {
    const tries = retryAfterMs ? 10 : status === 429 ? 5 : 3;
    return { answer: failed(tries), sign: { kind: 'busy', retryAfterMs, message } };
  }
  if (status < 500 && status !== 408) return { answer: failed(1), sign: { kind: 'well' } };
  return { answer: failed(3), sign: { kind: 'trouble', weight: wasWell ? Weight.serverError : Weight.none, message } };
}
