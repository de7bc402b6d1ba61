import { expect, test } from 'vitest';
import { selectorProblem } from '../../src/extract/selector.ts';
import { read } from './pages.ts';

const PAGE = `<div id="a" class="x y"><p>one</p><section><p lang="en-GB">two</p></section></div>
  <P data-kind="Long note">three <span class="x">four</span></P><nav>five</nav>`;

test.each([
  ['#a', 'one\ntwo'],
  ['#a > p', 'one'],
  ['div.x.y p', 'one\ntwo'],
  ['div > * > p', 'two'],
  ['span.x, NAV', 'four\nfive'],
  ['[lang|=en]', 'two'],
  ['[data-kind^=long i]', 'three four'],
  ['p[data-kind$=note][data-kind*="g n"]', 'three four'],
])('content %s', async (content, text) => {
  expect(selectorProblem(content)).toBeUndefined();
  expect((await read(PAGE, { settings: { content } })).text).toBe(text);
});

test('what lies outside the content is extra text, less the menus', async () => {
  expect((await read(PAGE, { settings: { content: '#a' } })).extraText).toBe('three four');
});

test('content that matches nothing leaves the automatic choice', async () => {
  expect((await read(PAGE, { settings: { content: '#none' } })).text).toBe('one\ntwo\nthree four');
});

test('dropped elements give no text, but their links are kept', async () => {
  const page = await read('<div>kept<p class="ad"><a href="a">gone</a></p>too</div>', { settings: { drop: '.ad' } });
  expect(page).toMatchObject({ text: 'kept\ntoo', extraText: '', links: [{ url: 'http://site.test/docs/a' }] });
});

test.each([
  ['p:first-child', '":first-child" is not supported'],
  ['h1 + p', 'adjacent combinator is not supported'],
  ['svg|a', 'namespaces'],
  ['div >', 'each side'],
  [' ', 'empty'],
  ['[a', 'terminate'],
])('reports "%s"', (selector, problem) => {
  expect(selectorProblem(selector)).toContain(problem);
});
