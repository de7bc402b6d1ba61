/** Why a document was read in part, or not at all. */
export interface Fault {
  reason: 'encrypted' | 'damaged' | 'too-large' | 'too-slow' | 'crashed' | 'partial' | 'no-text';
  message: string;
  /** The setting that would get past it. */
  rule?: string;
}

/** A document of a type that we read, which gives no text. It can still be found by its name. */
export class Unreadable extends Error {
  readonly fault: Fault;

  constructor(reason: Fault['reason'], message: string, rule?: string) {
    super(message);
    this.fault = { reason, message, ...(rule && { rule }) };
  }
}

export const encrypted = (): Unreadable => new Unreadable('encrypted', 'It is encrypted, and needs a password.');

export const damaged = (cause: string): Unreadable =>
  new Unreadable('damaged', `It is damaged: ${cause.replace(/\.$/, '')}.`);

export const overSizeLimit = (): Unreadable =>
  new Unreadable(
    'too-large',
    'It is too large (fetch.maxDocumentBytes, which follows fetch.maxBytes if only that is set).',
    'fetch.maxDocumentBytes',
  );
