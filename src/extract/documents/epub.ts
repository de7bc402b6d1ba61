import { Parser } from 'htmlparser2';
import { tagNamed } from '../html/tags.ts';
import { damaged, encrypted } from '../unreadable.ts';
import { decodeXml } from '../xml/decode.ts';
import type { Draft } from './draft.ts';
import { propertiesIn } from './dublin-core.ts';
import { memberAt } from './package-parts.ts';
import { elementsNamed } from './xml-walk.ts';
import type { Zip } from './zip.ts';

export const EPUB_CONTAINER = 'META-INF/container.xml';

const SILENT = new Set(['head', 'script', 'style', 'rt', 'rp']);

/** All of a chapter is content, so nothing is set aside as it is on a web page. */
function readChapter(bytes: Uint8Array, draft: Draft): void {
  let [text, level, silent] = ['', 0, 0];
  let link: { href: string | undefined; start: number } | undefined;
  function endBlock(): void {
    draft.addAt(level, text);
    text = '';
  }
  const parser = new Parser(
    {
      onopentag(name, { href }) {
        if (SILENT.has(name)) silent++;
        if (tagNamed(name).block) endBlock();
        if (name === 'br' || name === 'td' || name === 'th') text += name === 'br' ? '\n' : '\t';
        if (/^h[1-6]$/.test(name)) level = Number(name[1]);
        if (name === 'a') link = { href, start: text.length };
      },
      ontext(more) {
        if (!silent) text += more.replace(/\s+/g, ' ');
      },
      onclosetag(name) {
        if (SILENT.has(name)) silent--;
        if (name === 'a' && /^https?:/i.test(link?.href ?? '')) draft.link(link?.href, text.slice(link?.start));
        if (tagNamed(name).block) endBlock();
        if (/^h[1-6]$/.test(name)) level = 0;
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(decodeXml(bytes).text);
  endBlock();
}

export function readEpub(zip: Zip, draft: Draft): void {
  draft.type = 'epub';
  const stated = elementsNamed(zip.readIfThere(EPUB_CONTAINER), 'rootfile')[0]?.['full-path'];
  const root = stated && zip.has(stated) ? stated : zip.names.find((name) => name.endsWith('.opf'));
  if (!root) throw damaged('its table of contents is missing');
  const listing = zip.read(root);
  draft.properties = propertiesIn(listing);
  const items = new Map(elementsNamed(listing, 'item').map(({ id, href = '' }) => [id, memberAt(zip, root, href)]));
  const chapters = new Set(elementsNamed(listing, 'itemref').flatMap(({ idref }) => items.get(idref) ?? []));
  // Fonts are often scrambled in a book whose text is open.
  const locked = elementsNamed(zip.readIfThere('META-INF/encryption.xml'), 'CipherReference');
  if (locked.some(({ URI = '' }) => chapters.has(memberAt(zip, '', URI)))) throw encrypted();
  for (const chapter of chapters) {
    if (!zip.has(chapter)) draft.omissions.add('a chapter that is missing');
    else if (!draft.isFull && !/\.(?:jpe?g|png|gif)$/i.test(chapter)) readChapter(zip.read(chapter), draft);
  }
}
