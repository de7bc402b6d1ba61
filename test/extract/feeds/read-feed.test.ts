import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { itemText } from '../../../src/extract/feeds/item-text.ts';
import { readListPage } from '../../../src/extract/feeds/list-page.ts';
import { readFeed } from '../../../src/extract/feeds/read-feed.ts';
import { escapeXml } from '../../../src/extract/xml/entities.ts';
import { inputOf, RUSSIAN, read, windows1251 } from '../pages.ts';

const ATOM = 'http://www.w3.org/2005/Atom';
const feedOf = (...input: Parameters<typeof inputOf>) => readFeed(inputOf(...input));
const rss = (channel: string) => `<rss version="2.0"><channel>${channel}</channel></rss>`;
const atom = (feed: string) => `<feed xmlns="${ATOM}">${feed}</feed>`;
const json = (items: string) => `{"version": "https://jsonfeed.org/version/1.1", "items": [${items}]}`;
const item = (fields: string) => feedOf(rss(`<item>${fields}</item>`))?.items[0];
const entry = (fields: string) => feedOf(atom(`<entry>${fields}</entry>`))?.items[0];
const titles = (...input: Parameters<typeof inputOf>) => feedOf(...input)?.items.map(({ title }) => title);
const ONE = rss('<item><title>One</title></item>');

describe('formats', () => {
  const rdf = (uri: string) =>
    `<rdf:RDF xmlns="${uri}"><channel/><item rdf:about="http://a.test/1"><title>One</title></item></rdf:RDF>`;
  test.each([
    ['rss0.90', rdf('http://my.netscape.com/rdf/simple/0.9/')],
    ['rss0.91', ONE.replace('2.0', '0.91')],
    ['rss0.94', ONE.replace('2.0', '0.94')],
    ['rss1.0', rdf('http://purl.org/rss/1.0/')],
    ['rss2.0', ONE],
    ['atom0.3', '<feed version="0.3" xmlns="http://purl.org/atom/ns#"><entry><title>One</title></entry></feed>'],
    ['atom1.0', atom('<entry><title>One</title></entry>')],
    ['atom1.0', `<entry xmlns="${ATOM}"><title>One</title></entry>`],
    ['json', json('{"id": 1, "title": "One"}')],
  ])('%s is told by its content, whatever the type', async (format, body) => {
    for (const contentType of ['text/html', 'image/png', undefined]) {
      expect(await read(body, { contentType })).toMatchObject({ type: 'feed', text: 'One', feed: { format } });
    }
  });

  test.each([
    ['a page that shows a feed', `<!DOCTYPE html><html><body>${ONE}`],
    ['a piece of HTML that shows one', `<h1>Example</h1><pre>${ONE}</pre>`],
    ['a text that mentions the tag', '<rss> is the root element.'],
    ['Markdown with an example', `On error: try this.\n\`\`\`xml\n${ONE}\n\`\`\``],
    ['other XML that holds one', `<archive>${ONE}</archive>`],
    ['other RDF', '<rdf:RDF><rdf:Description/></rdf:RDF>'],
    ["another vocabulary's feed", '<feed><product/></feed>'],
    ['other JSON with items', '{"version": "1", "items": [{"id": 1}]}'],
    ['nothing', ''],
  ])('%s is no feed', (_, body) => expect(feedOf(body)).toBeUndefined());

  test('every element of an RSS 2.0 channel', () => {
    const channel = `<title>T</title><link>/</link><description>D</description><language>en</language>
      <copyright>C</copyright><managingEditor>e@a.test (Ed)</managingEditor><webMaster>w@a.test</webMaster>
      <pubDate>1 Mar 2024</pubDate><lastBuildDate>2 Mar 2024</lastBuildDate><category>News</category>
      <generator>G</generator><docs>/docs</docs><ttl> 60 </ttl><rating>R</rating>
      <cloud domain="c.test" port="5337" path="RPC2" registerProcedure="please" protocol="XML-RPC"/>
      <image><title>Logo</title><url>/logo.png</url><link>/other</link></image>
      <textInput><title>Go</title><name>q</name><link>/search</link></textInput>
      <skipHours><hour>24</hour><hour>3</hour><hour>99</hour></skipHours><skipDays><day>Sunday</day><day>x</day></skipDays>
      <sy:updatePeriod>hourly</sy:updatePeriod><sy:updateFrequency>2</sy:updateFrequency>`;
    expect(feedOf(rss(channel))).toEqual({
      ...{ format: 'rss2.0', title: 'T', link: 'http://site.test/', description: 'D', language: 'en', copyright: 'C' },
      ...{ managingEditor: 'e@a.test (Ed)', webMaster: 'w@a.test', categories: ['News'], generator: 'G', rating: 'R' },
      ...{ published: '2024-03-01T00:00:00.000Z', updated: '2024-03-02T00:00:00.000Z', docs: 'http://site.test/docs' },
      ...{ ttl: 60, skipHours: [0, 3], skipDays: [0], updates: { every: 1800 }, image: 'http://site.test/logo.png' },
      cloud: { domain: 'c.test', port: 5337, path: '/RPC2', registerProcedure: 'please', protocol: 'xml-rpc' },
      textInput: { title: 'Go', name: 'q', link: 'http://site.test/search' },
      items: [],
    });
  });

  test("Link headers come in place of the document's hub and self", () => {
    const body = rss('<atom:link rel="hub" href="http://hub.test/"/><atom:link rel="self" href="/rss"/>');
    expect(feedOf(body)).toMatchObject({ hubs: ['http://hub.test/'], self: 'http://site.test/rss' });
    expect(feedOf(body, { linkHeaders: ['</a>; rel=hub, </b>; rel="hub"', '</me>; rel=self'] })).toMatchObject({
      hubs: ['http://site.test/a', 'http://site.test/b'],
      self: 'http://site.test/me',
    });
  });

  test('a JSON Feed in full', () => {
    const feed = feedOf(`{"version": "https://jsonfeed.org/version/1", "author": {"name": "Ann"},
      "hubs": [{"type": "rssCloud", "url": "/cloud"}, {"type": "WebSub", "url": "/hub"}],
      "items": [null, {"id": 7, "url": "/7", "content_text": "a < b\\nc", "tags": ["x"], "attachments": [{"url": "/7.mp3"}]}]}`);
    expect(feed?.hubs).toEqual(['http://site.test/hub']);
    expect(feed?.items).toMatchObject([{ id: '7', author: 'Ann', categories: ['x'], enclosures: [{}] }]);
    expect(feed?.items.map(itemText)).toEqual(['a < b\nc']);
  });
});

describe('ill-formed documents', () => {
  test.each([
    ['a bare ampersand', 'R&D at AT&T', 'R&D at AT&T'],
    ['a bare less-than sign', 'I <3 a<b', 'I <3 a<b'],
    ['a type in angle brackets', 'Vec<T> and Box&lt;T&gt;', 'Vec<T> and Box<T>'],
    ['HTML entities', 'Caf&eacute;&nbsp;&#146;s', 'Café ’s'],
    ['entities escaped twice', 'Tom &amp;amp; Jerry&amp;#8217;s', 'Tom & Jerry’s'],
    ['an unknown entity', 'a &bogus; b', 'a &bogus; b'],
    ['control characters', 'Be\x08ll&#7;\0', 'Bell'],
    ['escaped markup', '&lt;b&gt;Bold&lt;/b&gt;', 'Bold'],
    ['markup left bare', 'A <em>big</em> day', 'A big day'],
    ['CDATA that was escaped', '&lt;![CDATA[Hello]]&gt;', 'Hello'],
    ["Word's unclosed instruction", '<?xml:namespace prefix = o />Hello', 'Hello'],
  ])('a title with %s', (_, written, title) => expect(item(`<title>${written}</title>`)?.title).toBe(title));

  test.each([
    ['blank lines and a second byte order mark', `\ufeff\n\ufeff<?xml version="1.0"?>${ONE}`],
    ["PHP's warnings", `<br />\n<b>Warning</b>: oops in <b>a.php</b><br />\n<?xml version="1.0"?>${ONE}x`],
    ['a long comment first', `<!-- <html> ${'x'.repeat(5000)} -->${ONE}`],
    ['a second feed after it', `${ONE}<script>ad()</script>${ONE}`],
    ['tags in capitals', '<RSS version="2.0"><Channel><ITEM><Title>One</TITLE></item></channel></rss>'],
    ['items beside the channel', '<rss><channel/><item><title>One</title></item></rss>'],
    ['an unclosed enclosure', rss('<item><enclosure url="/a"><title>One</title></item>')],
    ['an unclosed link in the channel', rss('<atom:link href="/a"><item><title>One</title></item>')],
    ['a stray end tag', rss('<item></p><title>One</title></item>')],
    ['Atom under a prefix', `<a:feed xmlns:a="${ATOM}"><a:entry><a:title>One</a:title></a:entry></a:feed>`],
    ['Atom children in a bare root', `<feed xmlns:a="${ATOM}"><a:entry><a:title>One</a:title></a:entry></feed>`],
    ['JSON with trailing commas and junk', `${json('{"title": "One",},')}<!-- cached -->`],
    ['JSON with a raw line break', json('{"title": "One\n", "summary": "it\\\'s"}')],
  ])('a feed with %s', (_, body) => expect(titles(body)).toEqual(['One']));

  test('items that are never closed', () => {
    expect(titles(rss('<item><title>A</title><item><title>B</title>'))).toEqual(['A', 'B']);
  });

  test.each([
    [
      'RSS',
      rss(['A', 'B', 'C'].map((name) => `<item><title>${name}</title><link>/x</link></item>`).join('')),
      '</item>',
    ],
    ['JSON', json(['A', 'B', 'C'].map((name) => `{"title": "${name}", "tags": ["x", "y"]}`).join()), '"]}'],
  ])('%s cut anywhere gives its whole items', (_, body, end) => {
    for (let length = body.indexOf(end); length <= body.length; length++) {
      const cut = body.slice(0, length);
      expect(titles(cut)).toEqual(['A', 'B', 'C'].slice(0, cut.split(end).length - 1));
    }
  });

  test.each([
    ['UTF-8 that claims to be Latin-1', 'iso-8859-1', Buffer.from, 'text/xml; charset=iso-8859-1'],
    ["a declaration against a server's default", 'windows-1251', windows1251, 'text/xml; charset=iso-8859-1'],
    ['a false claim of UTF-8', 'utf-8', windows1251, 'text/xml; charset=utf-8'],
    ['a false claim of UTF-16', 'utf-16', Buffer.from, 'text/xml; charset=utf-16'],
    ['UTF-16', 'utf-16', (text: string) => Buffer.from(text, 'utf16le'), 'text/xml'],
  ])('%s', (_, declared, encode: (text: string) => Uint8Array, contentType) => {
    const body = `\n<?xml version="1.0" encoding="${declared}"?>${ONE.replace('One', RUSSIAN)}`;
    expect(titles(encode(body), { contentType })).toEqual([RUSSIAN]);
  });
});

describe('items', () => {
  test('namespaces go by their URI, and by the usual prefix where that is unknown', () => {
    expect(item('<x:creator xmlns:x="http://purl.org/dc/elements/1.1/">Ann</x:creator>')?.author).toBe('Ann');
    expect(item('<dc:creator xmlns:dc="http://typo.test/">Ann</dc:creator>')?.author).toBe('Ann');
    expect(item('<x:title xmlns:x="urn:x">No</x:title><title>Yes</title>')?.title).toBe('Yes');
  });

  test('modules only fill gaps', () => {
    const media = '<media:group><media:title>M</media:title><media:description>D</media:description></media:group>';
    expect(entry(media)).toMatchObject({ title: 'M', summary: 'D' });
    expect(item(`${media}<title>T</title><description>S</description>`)).toMatchObject({ title: 'T', summary: 'S' });
    expect(item('<description/><itunes:summary>I</itunes:summary>')?.summary).toBe('I');
  });

  test.each([
    ['a query that looks like an entity', '<link>/a?x=1&copy=2</link>', 'http://site.test/a?x=1&copy=2'],
    ['a fragment', '<link>\n /log#v2 </link>', 'http://site.test/log#v2'],
    ['a permalink guid', '<guid>http://a.test/1</guid>', 'http://a.test/1'],
    ['a guid that is no permalink', '<guid isPermaLink="false">http://a.test/1</guid>', undefined],
    ['a guid that is a number', '<guid>123</guid>', undefined],
    ["Atom's link in RSS", '<link href="/a"/>', 'http://site.test/a'],
    ['a script', '<link>javascript:alert(1)</link>', undefined],
  ])('a link from %s', (_, fields, link) => expect(item(fields)?.link).toBe(link));

  test('xml:base nests, and a page comes before other alternates', () => {
    const links = '<link rel="edit" href="e"/><link type="application/pdf" href="p"/><link href="1"/>';
    const body = `<feed xml:base="http://b.test/x/"><entry xml:base="y/">${links}</entry></feed>`;
    expect(feedOf(body)?.items[0]?.link).toBe('http://b.test/x/y/1');
  });

  test('an id is the guid, else the link, else a hash of the text', () => {
    expect(item('<guid>g</guid><link>/a</link>')?.id).toBe('g');
    expect(item('<link>/a</link>')?.id).toBe('http://site.test/a');
    expect(item('<title>A</title>')?.id).toBe(item('<title> A </title>')?.id);
    expect(item('<title>A</title>')?.id).not.toBe(item('<title>B</title>')?.id);
  });

  test.each([
    'a@b.test (Ann Lee)',
    'Ann Lee <a@b.test>',
    '"Ann Lee" &lt;a@b.test&gt;',
    '<name>Ann Lee</name><uri>/</uri>',
  ])('the author %s is a name', (author) => expect(item(`<author>${author}</author>`)?.author).toBe('Ann Lee'));

  test.each([
    ['Fri, 01 Mar 2024 13:00:00 MET', '2024-03-01T12:00:00.000Z'],
    ['mar., 05 mars 2024 12:00:00 +0000', '2024-03-05T12:00:00.000Z'],
    ['Di, 01 Okt 2024 12:00:00 Etc/GMT', '2024-10-01T12:00:00.000Z'],
    ['2024-03-01T12:00:00+00:0', '2024-03-01T12:00:00.000Z'],
    ['2024-03-01 21:00', '2024-03-01T12:00:00.000Z'],
    ['1709294400', '2024-03-01T12:00:00.000Z'],
    ['Thu, 01 Jan 1970 00:00:00 +0000', undefined],
    ['soon', undefined],
  ])('the date %s, in Tokyo', (written, date) => {
    const feed = feedOf(rss(`<item><pubDate>${written}</pubDate></item>`), { timezone: 'Asia/Tokyo' });
    expect(feed?.items[0]?.date).toBe(date);
  });

  test('the date is that of publishing, unless it cannot be read', () => {
    expect(entry('<updated>2024-03-02</updated><published>2024-03-01</published>')?.date).toMatch('03-01');
    expect(entry('<updated>2024-03-02</updated><published>?</published>')?.date).toMatch('03-02');
  });

  test("Atom's kinds of text", () => {
    const xhtml = '<h:div xmlns:h="http://www.w3.org/1999/xhtml"><h:p>a &lt; b<h:br/></h:p></h:div>';
    expect(entry(`<content type="xhtml">${xhtml}</content>`)?.content).toBe('<p>a &lt; b<br></p>');
    expect(entry('<content type="text">&lt;b&gt;x&lt;/b&gt;</content>')?.content).toBe('&lt;b&gt;x&lt;/b&gt;');
    expect(entry('<content mode="base64">SGk=</content>')?.content).toBe('Hi');
    expect(entry('<content type="image/png">SGk=</content>')?.content).toBeUndefined();
  });

  test('an enclosure that is named twice is one', () => {
    expect(item('<enclosure url="/a" type="audio/mpeg" length="5"/><media:content url="/a"/>')?.enclosures).toEqual([
      { url: 'http://site.test/a', type: 'audio/mpeg', length: 5 },
    ]);
  });

  test.each([
    ['blocks, without scripts', undefined, '<p>A<script>x()</script></p><style>b{}</style>B<br>C', 'A\nB\nC'],
    ['a summary alone', 'A &amp; B', '<img src="x">', 'A & B'],
    ['a summary that says more', 'Lead.', 'Body.', 'Lead.\nBody.'],
    ['an excerpt', 'One two thr[…] <a>Continue reading Post</a>', '<p>One</p><p>two three.</p>', 'One\ntwo three.'],
  ])('the text of %s', (_, summary, content, text) => expect(itemText({ id: '1', summary, content })).toBe(text));
});

describe('limits', () => {
  test('internal entities expand, within bounds; external ones never', () => {
    const laughs = Array.from({ length: 20 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('');
    const doctype = `<!DOCTYPE rss [<!ENTITY e0 "ha">${laughs}<!ENTITY x SYSTEM "secret.txt">]>`;
    const fields = `<title>&e0;&e20; &x;</title><description>${'&e3;'.repeat(5000)}</description>`;
    const [bomb] = feedOf(doctype + rss(`<item>${fields}</item>`))?.items ?? [];
    expect(bomb?.title).toBe('ha &x;');
    expect(bomb?.summary?.length).toBeLessThanOrEqual(1_000_000);
  });

  test('deep nesting loses no text', () => {
    expect(item(`<description>${'<div>'.repeat(20_000)}deep</description><title>T</title>`)).toMatchObject({
      title: 'T',
      summary: expect.stringMatching(/deep$/),
    });
  });

  test('10,000 items are read', () => {
    expect(feedOf(rss('<item><guid>1</guid></item>'.repeat(10_001)))?.items).toHaveLength(10_000);
  });

  test('any plain title comes back', () => {
    const check = (title: string) => {
      expect(entry(`<title type="text">${escapeXml(title)}</title>`)?.title).toBe(title);
    };
    fc.assert(fc.property(fc.stringMatching(/^[!-~я字]{1,40}$/), check), { seed: 1 });
  });

  test('no bytes make a reader throw', () => {
    const pieces = `<item> </item> <entry> <title> </title> <link> <a href="/x"> </a> <li> <td> <dd> <h2> <![CDATA[ ]]> <!-- <? < > & &#x0; " { } [ ] , : "items" xml:base= \\`;
    const soup = fc.array(fc.oneof(fc.constantFrom(...pieces.split(' '), ' '), fc.string()), { size: 'medium' });
    const start = fc.constantFrom('', '<rss version="2.0"><channel>', atom('').slice(0, -7), json('').slice(0, -2));
    const check = (opening: string, parts: string[], bytes: Uint8Array) => {
      const input = inputOf(Buffer.concat([Buffer.from(opening + parts.join('')), bytes]), {
        settings: { charset: 'utf-8' },
      });
      for (const found of [...(readFeed(input)?.items ?? []), ...(readListPage(input)?.items ?? [])]) {
        expect(found.id).not.toBe('');
        expect(itemText(found)).toBeTypeOf('string');
      }
    };
    fc.assert(fc.property(start, soup, fc.uint8Array(), check), { seed: 1, numRuns: 400 });
  });
});
