import type { StoredDocument } from '../store/stored-document.ts';

/** A page that a query has found, as plugins see it. */
export interface FoundPage {
  url: string;
  site: string;
  type: string;
  title: string;
  description: string;
  text: string;
  lang: string | undefined;
  /** ISO 8601. */
  date: string | undefined;
  tags: readonly string[];
  fields: Readonly<Record<string, readonly string[]>>;
}

export function foundPageOf(document: StoredDocument): FoundPage {
  const { url, site, type, title, description, text, lang, tags, fields = {} } = document;
  const date = document.date === undefined ? undefined : new Date(document.date).toISOString();
  return { url, site, type, title, description, text, lang, date, tags, fields };
}
