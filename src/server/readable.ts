/** With separators, by hand: starting Intl would take a tenth of a search's time. */
export const digits = (count: number): string => String(Math.round(count)).replace(/\B(?=(?:\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string => `${digits(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A rough length of time: `0.4 s`, `12 minutes`, `3 days`. */
export function roughly(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 90 * 60) return counted(Math.round(seconds / 60), 'minute');
  if (seconds < 36 * 3600) return counted(Math.round(seconds / 3600), 'hour');
  return counted(Math.round(seconds / 86_400), 'day');
}

export function relativeTime(iso: string, now: number = Date.now()): string {
  const seconds = (Date.parse(iso) - now) / 1000;
  if (Math.abs(seconds) < 1) return 'now';
  return seconds > 0 ? `in ${roughly(seconds)}` : `${roughly(-seconds)} ago`;
}

/** Escapes of letters and signs beyond ASCII are undone. The rest stay, so that it is the same URL when pasted. */
export function displayUrl(url: string): string {
  return url.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes).replace(/[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, encodeURIComponent);
    } catch {
      return escapes;
    }
  });
}

/** A snippet cut into its plain and its highlighted stretches. */
export function stretches(snippet: string, highlights: readonly [number, number][]): { text: string; hit: boolean }[] {
  const parts: { text: string; hit: boolean }[] = [];
  let at = 0;
  for (const [start, end] of highlights) {
    parts.push(
      { text: snippet.slice(at, start), hit: false },
      { text: snippet.slice(Math.max(at, start), end), hit: true },
    );
    at = Math.max(at, end);
  }
  return [...parts, { text: snippet.slice(at), hit: false }].filter(({ text }) => text !== '');
}

/** An estimate is given to two figures, so that it looks like one. */
export const estimate = (count: number): string => digits(count < 100 ? count : Number(count.toPrecision(2)));

export function matchCount({ total, totalExact }: { total: number; totalExact: boolean }): string {
  return totalExact ? counted(total, 'page') : `about ${estimate(total)} pages`;
}
