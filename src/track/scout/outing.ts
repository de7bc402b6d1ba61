// The requests of one run.
import { FreshetError } from '../../config/errors.ts';
import { type Errand, Errands, type Reply, type Setback } from '../../crawl/fetch/errands.ts';
import { Fetcher } from '../../net/fetcher.ts';
import type { Protocol } from '../../net/protocol.ts';
import type { Held } from '../held.ts';
import { Leads } from './leads.ts';

const PASSING =
  /^(?:dns|connect|tls|proxy|credentials|render|timeout|connection-lost|bad-response|outage|paused|robots-unavailable|http-(?:5\d\d|408|429))$/;

/** Whether a setback says nothing of what is at the address. */
export const isOutage = ({ reason }: Setback): boolean => PASSING.test(reason);

/** Ends a run, and leaves the track as it was. */
export class Outage extends FreshetError {
  constructor(url: string, { message }: { message: string }) {
    super(`${url}: ${message.replace(/\.?$/, '.')}`);
  }
}

/** For `catch`: gives the value in place of an outage, and lets anything else through. */
export const ifOutage =
  <T>(value: T) =>
  (error: unknown): T => {
    if (error instanceof Outage) return value;
    throw error;
  };

export class Outing {
  /** With robots.txt and each hop of a redirect. */
  requests = 0;
  readonly parts: Held;
  readonly leads: Leads;
  readonly #errands: Errands;

  /** `named` are the URLs that the operator gave. */
  constructor(parts: Held, named: readonly string[]) {
    this.parts = parts;
    this.leads = new Leads(named);
    const counting: Protocol = {
      schemes: ['http', 'https', 'ftp', 'ftps'],
      fetch: (request) => {
        this.requests += 1;
        return parts.fetcher.fetch(request);
      },
      // The connections are shared, and outlive the run.
      close: () => undefined,
    };
    this.#errands = new Errands({ ...parts, fetcher: new Fetcher([counting]) });
  }

  ask(url: string, more: Partial<Errand>): Promise<Reply | Setback> {
    const { leads, parts } = this;
    const errand = { url: leads.written(url), mayBePrivate: leads.mayBePrivate(url), robots: true };
    return this.#errands.run({ ...errand, signal: parts.signal, ...more });
  }
}
