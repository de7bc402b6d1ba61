import { configFrom } from '../../src/config/resolve.ts';
import type { SettingsInput } from '../../src/config/settings.ts';
import type { SearchOptions } from '../../src/search/result.ts';
import { search } from '../../src/search/search.ts';
import type { StoredDocument } from '../../src/store/stored-document.ts';
import { change, embedded, newPath, page } from '../index/samples.ts';

/** Indexes the pages, each a text or some fields, and searches them. Hits are known by their page's name. */
export async function corpus(pages: Record<string, string | Partial<StoredDocument>>, settings: SettingsInput = {}) {
  const documents = Object.values(pages).map((fields, at): StoredDocument => {
    const facts = { site: '', type: 'html', lang: undefined, tags: [], headings: [], maxSnippet: undefined };
    const own = typeof fields === 'string' ? { text: fields } : fields;
    return { ...page(at + 1), url: `http://127.0.0.1:${at + 1000}/`, ...facts, firstSeen: 0, changedAt: 0, ...own };
  });
  const index = embedded(newPath(), configFrom(settings).settings.ranking);
  await change(
    index,
    documents.map((own) => ({
      ...own,
      keywords: { site: own.site ? [own.site] : [], type: [own.type], lang: own.lang ? [own.lang] : [], tag: own.tags },
    })),
  );
  const stored = new Map(documents.map((document) => [document.id, document]));
  const loaded: number[] = [];
  const load = async (ids: readonly number[]) => {
    loaded.push(...ids);
    return new Map([...stored].filter(([id]) => ids.includes(id)));
  };
  const parts = { index, load, settings: configFrom(settings).settings };
  const find = (query: string, options?: SearchOptions) => search(parts, query, options);
  const names = new Map(Object.keys(pages).map((name, at) => [documents[at].url, name]));
  const ranked = async (query: string, options?: SearchOptions) =>
    (await find(query, options)).hits.map(({ url }) => names.get(url));
  const answersTo = async (cases: Record<string, string>, options?: SearchOptions) => {
    const found: Record<string, string> = {};
    for (const query of Object.keys(cases)) found[query] = (await ranked(query, options)).sort().join(' ');
    return found;
  };
  return { find, ranked, answersTo, stored, loaded, parts };
}
