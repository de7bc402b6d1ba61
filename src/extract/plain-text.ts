import { type Decoded, decode } from './charset.ts';
import type { ExtractInput, Extraction, Parser } from './extraction.ts';
import { languageOf } from './language.ts';
import { TEXT_TYPES } from './media-type.ts';

/** A document that is nothing but its lines. */
export function extractLines(type: string, { text: raw, charset }: Decoded, input: ExtractInput): Extraction {
  const text = raw
    .split(/[\n\r\f]+/)
    .map((line) => line.replace(/[^\P{Cc}\t]/gu, '').trimEnd())
    .filter(Boolean)
    .join('\n');
  const lang = languageOf(text, input.contentLanguage);
  const robots = { noindex: false, nofollow: false };
  return { type, charset, ...(lang && { lang }), title: '', text, extraText: '', headings: [], links: [], robots };
}

export const plainTextParser: Parser = {
  mediaTypes: TEXT_TYPES,
  parse(input: ExtractInput): Extraction {
    const { bytes, contentType, truncated, settings } = input;
    return extractLines(
      'text',
      decode(bytes, { forced: settings.charset, fallback: settings.fallbackCharset, contentType, truncated }),
      input,
    );
  },
};
