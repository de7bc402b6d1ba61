export type RtfToken =
  | { kind: 'open' }
  | { kind: 'close' }
  | { kind: 'word'; word: string; value: number | undefined }
  /** In the current font's code page, a character for each byte. */
  | { kind: 'bytes'; bytes: string };

/** `rtf` has a character for each byte. */
export function* rtfTokens(rtf: string): Generator<RtfToken> {
  const next = /\\([a-z]{1,32})(-?\d{1,10})? ?|\\'([\da-f]{2})|\\(.)|([{}])|([^\\{}\r\n]+)/gis;
  for (let match = next.exec(rtf); match; match = next.exec(rtf)) {
    const [, word, number, hex, symbol, brace, text] = match;
    if (word === 'bin') next.lastIndex += Math.max(0, Number(number ?? 0));
    else if (word) yield { kind: 'word', word, value: number === undefined ? undefined : Number(number) };
    else if (hex) yield { kind: 'bytes', bytes: String.fromCharCode(Number.parseInt(hex, 16)) };
    else if (brace) yield { kind: brace === '{' ? 'open' : 'close' };
    else if (text || '\\{}'.includes(symbol)) yield { kind: 'bytes', bytes: text ?? symbol };
    else yield { kind: 'word', word: symbol === '\n' || symbol === '\r' ? 'par' : symbol, value: undefined };
  }
}
