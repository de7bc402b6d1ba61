import type { RawLink } from './html/links.ts';

const QUOTED = /(["'`])((?:[^\s"'`<>{}\\]|\\\/){3,2000})\1/g;
/** A URL, a path, or the name of a page or document. `text/html`, `a.b` and `/^x$/` are none. */
const ADDRESS =
  /^(?:(?:https?:|ftp:)?\/\/[\w-]+[.:][\w.:-]+(?:[/?]|$)|\.{0,2}\/[\p{L}\p{N}_~%-][^*^$|]*$|[^:?]*[^:?./]\.(?:s?html?|php|[aj]spx?|cfm|cgi|pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|txt|zip)(?:[?#]|$))/iu;
const NAMESPACE = /^https?:\/\/(?:www\.)?(?:w3|schema)\.org(?:\/|$)/;

export const rawLink = (href: string): RawLink => ({ href, start: 0, end: 0, label: '', rel: '' });

/** The strings in a script that look like addresses. The script is not run. */
export function linksInScript(script: string): RawLink[] {
  const strings = Array.from(script.matchAll(QUOTED), (match) => match[2].replaceAll('\\/', '/'));
  return strings.filter((string) => ADDRESS.test(string) && !NAMESPACE.test(string)).map(rawLink);
}
