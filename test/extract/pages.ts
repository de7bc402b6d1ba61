import { configFrom } from '../../src/config/resolve.ts';
import { extract } from '../../src/extract/extract.ts';
import type { ExtractInput, Extraction } from '../../src/extract/extraction.ts';

const settings = configFrom({ extract: { maxLinks: 1000 } }).settings.extract;

type Overrides = Partial<Omit<ExtractInput, 'settings'>> & { settings?: Partial<ExtractInput['settings']> };

export function inputOf(body: string | Uint8Array, overrides: Overrides = {}): ExtractInput {
  return {
    bytes: typeof body === 'string' ? Buffer.from(body) : body,
    url: 'http://site.test/docs/page',
    contentType: 'text/html',
    agent: 'Freshet',
    timezone: 'UTC',
    ...overrides,
    settings: { ...settings, ...overrides.settings },
  };
}

export function tryRead(body: string | Uint8Array, overrides: Overrides = {}) {
  return extract(inputOf(body, overrides));
}

export async function read(body: string | Uint8Array, overrides: Overrides = {}): Promise<Extraction> {
  const extraction = await tryRead(body, overrides);
  if (!extraction) throw new Error('no parser took it');
  return extraction;
}

/** A paragraph's worth of words about a topic. */
export const prose = (topic: string, sentences = 4) =>
  Array.from({ length: sentences }, (_, n) => `Sentence ${n} has a good deal to say about ${topic}.`).join(' ');

export const RUSSIAN = 'Резервное копирование защищает данные от потери, если его выполнять каждый день.';

/** For the letters А to я, which lie in a row in windows-1251. */
export const windows1251 = (text: string) =>
  Uint8Array.from(text, (letter) => letter.charCodeAt(0) - (letter >= 'А' ? 0x350 : 0));
