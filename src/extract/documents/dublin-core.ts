import type { Properties } from './draft.ts';
import { leafTexts } from './xml-walk.ts';

/** The metadata of Office, OpenDocument and EPUB files, which all build on Dublin Core. */
export function propertiesIn(xml: Uint8Array | undefined): Properties {
  const leaves = leafTexts(xml);
  const all = (...names: string[]): string[] | undefined => names.map((name) => leaves.get(name)).find(Boolean);
  return {
    title: all('title', 'Title')?.[0],
    // OpenDocument's `creator` is whoever saved it last.
    author: all('initial-creator', 'creator', 'Author')?.join(', '),
    description: all('description', 'subject')?.[0],
    keywords: all('keywords', 'keyword', 'subject')?.join(', '),
    lang: all('language')?.[0],
    date: all('modified', 'date', 'created', 'creation-date', 'LastSaved')?.[0],
  };
}
