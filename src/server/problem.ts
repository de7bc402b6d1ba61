import { STATUS_CODES } from 'node:http';

/** A request that is refused, with the sentence that says why. */
export class Refusal extends Error {
  readonly status: 400 | 401 | 403 | 404 | 405 | 410 | 413 | 421 | 422 | 429 | 500;

  constructor(status: Refusal['status'], detail: string) {
    super(detail);
    this.status = status;
  }
}

/** The body that RFC 9457 gives an error. */
export const problemOf = ({ status, message }: Refusal): string =>
  JSON.stringify({ type: 'about:blank', title: STATUS_CODES[status], status, detail: message });
