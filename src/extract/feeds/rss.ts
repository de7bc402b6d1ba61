import { attributeOf, childNamed, childrenNamed, elementsOf, textWithin, type XmlElement } from '../xml/element.ts';
import type { Feed, FeedItem, TextInput } from './feed.ts';
import { pollingHints } from './polling-hints.ts';
import { compact, firstOf, itemOf, linkOf, MAX_ITEMS, webAddressOf } from './values.ts';
import {
  alternateOf,
  authorOf,
  categoriesOf,
  dateAt,
  enclosuresOf,
  htmlAt,
  imageOf,
  itemDates,
  languageAt,
  lineAt,
  linkAt,
  moduleSummary,
  personAt,
  pushLinks,
  textAt,
  titleOf,
} from './xml-fields.ts';

function formatOf(root: XmlElement, channel: XmlElement | undefined): string {
  if (root.name !== 'rss') {
    const declared = [...root.attributes.values(), ...(channel?.attributes.values() ?? [])];
    const isOld = declared.some((uri) => /netscape\.com\/rdf\/simple\/0\.9/.test(uri));
    return isOld ? 'rss0.90' : 'rss1.0';
  }
  return `rss${/^0\.9[1-4]/.exec(attributeOf(root, 'version') ?? '')?.[0] ?? '2.0'}`;
}

/** A guid is a permalink unless it says otherwise, but many that are mere numbers forget to. */
function permalinkOf(guid: XmlElement): string | undefined {
  const text = textWithin(guid).trim();
  const claim = attributeOf(guid, 'ispermalink')?.toLowerCase();
  if (claim === 'false') return undefined;
  return webAddressOf(text) ?? (text.startsWith('/') ? linkOf(text, guid.base) : undefined);
}

function readItem(item: XmlElement, timezone: string): FeedItem {
  const about = attributeOf(item, 'rdf:about');
  return itemOf({
    id: textAt(item, 'guid', 'atom:id') ?? about,
    title: titleOf(item),
    link:
      linkAt(item, 'link') ??
      alternateOf(item) ??
      firstOf(childrenNamed(item, 'guid'), permalinkOf) ??
      webAddressOf(about),
    ...itemDates(item, timezone),
    author: authorOf(item),
    summary: htmlAt(item, 'description', 'atom:summary', 'summary') ?? moduleSummary(item),
    content: htmlAt(item, 'content:encoded', 'xhtml:body', 'atom:content', 'yandex:full-text', 'fullitem', 'content'),
    categories: categoriesOf(item),
    enclosures: enclosuresOf(item),
    comments: linkAt(item, 'comments'),
    language: languageAt(item),
  });
}

function textInputOf(input: XmlElement): TextInput | undefined {
  const link = linkAt(input, 'link');
  if (link === undefined) return undefined;
  const [title, description, name] = ['title', 'description', 'name'].map((field) => lineAt(input, field));
  return compact<TextInput>({ link, title, description, name });
}

/** RSS of any version. Items lie in the channel or beside it, whatever the version prescribes. */
export function readRss(root: XmlElement, timezone: string): Feed | undefined {
  const channels = elementsOf(root).filter(({ name }) => name === 'channel');
  const lists = channels.flatMap((channel) => [channel, ...elementsOf(channel).filter(({ name }) => name === 'items')]);
  const items = [...lists, root].flatMap((holder) => childrenNamed(holder, 'item'));
  const isEmpty = root.end === 'stated' && textWithin(root).trim() === '';
  const isRss = root.name === 'rss' && (isEmpty || root.attributes.has('version'));
  const namesRss = [...root.attributes.values()].some((uri) => /\/rss\/1\.0\/?$|\/rdf\/simple\/0\.9/.test(uri));
  if (channels.length === 0 && items.length === 0 && !isRss && !namesRss) return undefined;
  const channel = channels[0] ?? root;
  const head = compact<Omit<Feed, 'items'>>({
    format: formatOf(root, channel),
    title: titleOf(channel),
    link: linkAt(channel, 'link') ?? alternateOf(channel),
    description: htmlAt(channel, 'description', 'atom:subtitle') ?? moduleSummary(channel),
    language: languageAt(channel) || languageAt(root),
    author: authorOf(channel),
    copyright: lineAt(channel, 'copyright', 'dc:rights'),
    managingEditor: lineAt(channel, 'managingeditor'),
    webMaster: lineAt(channel, 'webmaster') ?? personAt(channel, 'dc:publisher'),
    published: dateAt(channel, ['pubdate', 'dc:date'], timezone),
    updated: dateAt(channel, ['lastbuilddate', 'atom:updated', 'dcterms:modified'], timezone),
    categories: categoriesOf(channel),
    generator: lineAt(channel, 'generator'),
    docs: linkAt(channel, 'docs'),
    image: imageOf(channel) ?? linkAt(childNamed(root, 'image'), 'url'),
    rating: lineAt(channel, 'rating'),
    textInput: firstOf([...childrenNamed(channel, 'textinput'), ...childrenNamed(root, 'textinput')], textInputOf),
    ...pollingHints(channel, timezone),
    ...pushLinks(channel),
  });
  return { ...head, items: items.slice(0, MAX_ITEMS).map((item) => readItem(item, timezone)) };
}
