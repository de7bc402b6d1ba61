import { attributeOf, childNamed, childrenNamed, type XmlElement } from '../xml/element.ts';
import { usualPrefix } from '../xml/namespaces.ts';
import type { Feed, FeedItem } from './feed.ts';
import { pollingHints } from './polling-hints.ts';
import { compact, firstOf, itemOf, linkOf, MAX_ITEMS, webAddressOf } from './values.ts';
import {
  alternateOf,
  authorOf,
  categoriesOf,
  dateAt,
  enclosuresOf,
  hrefOf,
  htmlAt,
  itemDates,
  languageAt,
  lineAt,
  linkAt,
  moduleSummary,
  pushLinks,
  relatedLinks,
  textAt,
  titleOf,
} from './xml-fields.ts';

function readEntry(entry: XmlElement, feedAuthor: string | undefined, timezone: string): FeedItem {
  const id = textAt(entry, 'id');
  const content = childNamed(entry, 'content');
  const replies = relatedLinks(entry, 'replies').filter((link) => attributeOf(link, 'type') === 'text/html');
  return itemOf({
    id,
    title: titleOf(entry),
    link:
      alternateOf(entry) ??
      linkAt(entry, 'link') ??
      linkOf(attributeOf(content, 'src'), content?.base ?? entry.base) ??
      webAddressOf(id),
    ...itemDates(entry, timezone),
    author: authorOf(entry) ?? authorOf(childNamed(entry, 'source')) ?? feedAuthor,
    summary: htmlAt(entry, 'summary', 'description') ?? moduleSummary(entry),
    content: htmlAt(entry, 'content', 'content:encoded'),
    categories: categoriesOf(entry),
    enclosures: enclosuresOf(entry),
    comments: firstOf(replies, hrefOf),
    language: languageAt(entry) || languageAt(content),
  });
}

/** Atom 0.3 or 1.0: a feed, or an entry that stands alone. Other vocabularies have a `<feed>` too. */
export function readAtom(root: XmlElement, timezone: string): Feed | undefined {
  const namespaces = [...root.attributes.values()].filter((uri) => usualPrefix(uri) === 'atom');
  const version = attributeOf(root, 'version');
  const isOld = namespaces.length > 0 ? !namespaces.some((uri) => uri.includes('2005')) : version?.startsWith('0.');
  const format = isOld ? 'atom0.3' : 'atom1.0';
  if (root.name === 'entry') {
    if (namespaces.length === 0) return undefined;
    return { format, items: root.end === 'cut' ? [] : [readEntry(root, undefined, timezone)] };
  }
  const entries = childrenNamed(root, 'entry');
  if (namespaces.length === 0 && entries.length === 0 && !childNamed(root, 'title')) return undefined;
  const author = authorOf(root);
  const head = compact<Omit<Feed, 'items'>>({
    format,
    title: titleOf(root),
    link: alternateOf(root) ?? linkAt(root, 'link'),
    description: htmlAt(root, 'subtitle', 'tagline') ?? moduleSummary(root),
    language: languageAt(root),
    author,
    copyright: lineAt(root, 'rights', 'copyright'),
    updated: dateAt(root, ['updated', 'modified'], timezone),
    categories: categoriesOf(root),
    generator: lineAt(root, 'generator'),
    image: linkAt(root, 'logo', 'icon'),
    ...pollingHints(root, timezone),
    ...pushLinks(root),
  });
  return { ...head, items: entries.slice(0, MAX_ITEMS).map((entry) => readEntry(entry, author, timezone)) };
}
