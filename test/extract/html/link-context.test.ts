import fc from 'fast-check';
import { expect, test } from 'vitest';
import { configFrom } from '../../../src/config/resolve.ts';
import { linksInContext } from '../../../src/extract/html/link-context.ts';

const { extract: settings } = configFrom({}).settings;
const read = (html: string, contentType = 'text/html') =>
  linksInContext({
    bytes: Buffer.from(html),
    url: 'http://site.test/',
    contentType,
    agent: 'Freshet',
    timezone: 'UTC',
    settings,
  });
const links = (html: string) =>
  read(html)?.links.map(({ url, text, row, column, heading }) => [url.slice(16), text, row, column, heading].join('|'));

test('a link in a table has its row, its column and the heading above', () => {
  const html = `<h2>Trade</h2><table><tr><th>Month<th colspan=2>Exports<th>Imports
    <tr><td>May<td><a href=a>XLS</a><td><p><a href=b>PDF</a></p><td><a href=c>XLS</a></table>`;
  expect(links(html)).toEqual(['/a|XLS|May|Exports|Trade', '/b|PDF|May|Exports|Trade', '/c|XLS|May|Imports|Trade']);
});

test("a list item, a paragraph or a card is a link's row, and a menu is none", () => {
  const html = `<nav>Menu<ul><li><a href=m>Home</a></ul></nav><ul><li>March: <a href=a>get</a></ul>
    <p>See <a href=b>this</a> list<div><div>Wages</div><div><a href=c>Download</a></div></div>`;
  expect(links(html)).toEqual(['/m|Home|||', '/a|get|March:||', '/b|this|See list||', '/c|Download|Wages||']);
});

test('labels stand in for words', () => {
  const html =
    '<a href=a><img alt=Alt></a><a href=b title=Title></a><a href=c aria-label=Aria></a><a href=d download=Name></a>';
  expect(read(html)?.links.map(({ text }) => text)).toEqual(['Alt', 'Title', 'Aria', 'Name']);
});

test('options, buttons and data attributes that hold an address are links', () => {
  const html = `<select><option value=2024>No<option value="/a.xls">A<option value="b.xls">B</select>
    <button onclick="window.open('/c.xls', '_blank')">C</button><span data-href="/d">D</span>
    <a href="javascript:get('e.csv')">E</a><a href="#top">No</a><a href="mailto:a@b">No</a>`;
  expect(read(html)?.links.map(({ url, text }) => url.slice(16) + text)).toEqual([
    '/a.xlsA',
    '/b.xlsB',
    '/c.xlsC',
    '/dD',
    '/e.csvE',
  ]);
});

test('the title and the base are read, and scripts are not', () => {
  const page = read('<title> Files </title><base href=/x/><p><script>code</script><a href=a>A</a>');
  expect(page).toEqual({
    title: 'Files',
    links: [{ url: 'http://site.test/x/a', text: 'A', row: '', column: '', heading: '' }],
  });
});

test('what is not HTML gives nothing', () => {
  expect(read('a,b', 'text/csv')).toBeUndefined();
});

test('no link is lost in any tangle of tags', () => {
  const tags = [
    '<table>',
    '</table>',
    '<tr>',
    '<td>',
    '<th>',
    '<li>',
    '<p>',
    '</p>',
    '<div>',
    '</div>',
    '<h2>',
    'word ',
    '<a href=x>',
  ];
  const property = fc.property(fc.array(fc.constantFrom(...tags), { maxLength: 30 }), (parts) => {
    expect(links(parts.join(''))).toHaveLength(parts.filter((part) => part === '<a href=x>').length);
  });
  fc.assert(property, { seed: 5 });
});
