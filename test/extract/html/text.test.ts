import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from '../pages.ts';

test.each([
  ['inline markup does not split a word', 'un<b>believ</b>a<wbr>b&shy;le', 'unbelievable'],
  ['blocks and cells do not glue words', '<div>a</div>b<br>c<table><tr><td>d<td>e</table>f', 'a\nb\nc\nd\ne\nf'],
  ['buttons stand apart', '<button>Yes</button><button>No</button>', 'Yes No'],
  ['white space collapses', '<p> a \r\n <i> b</i>&nbsp;c </p>', 'a b c'],
  ['a line break in Chinese is no space', '<p>虚拟\n  <b>网络</b> 配置\nVPN', '虚拟网络 配置 VPN'],
  ['a line break in Korean is a space', '<p>서울\n날씨', '서울 날씨'],
  ['ruby readings do not split a word', '<ruby>東<rp>(<rt>とう</ruby><ruby>京<rt>きょう</rt></ruby>', '東京'],
  ['pre keeps its lines', '<pre>\nif a:\r\n  <b>b</b> &lt; 1\n</pre>', 'if a:\n  b < 1'],
  ['code and drawings are not text', '<script>"<p>x"</script><style>x</style><svg><text>x</text></svg>a', 'a'],
  ['a template is not text', '<p>a<template><p>x</p></template>b', 'ab'],
  ['hidden elements are not text', '<p hidden>x<p style="color:red; DISPLAY: none">x<p hidden=until-found>a', 'a'],
  ['a body hidden until it loads is text', '<body style="display:none">a', 'a'],
  ['a self-closed script swallows nothing', '<script src="a.js"/><p>a', 'a'],
  ['an unclosed drawing ends at a paragraph', '<svg><path><p>a', 'a'],
  ['an unclosed hidden item ends at the next', '<ul><li hidden>x<li>a</ul>', 'a'],
  ['a stray end tag does not leave its cell', '<div hidden><table><tr><td></div>x</table></div>a', 'a'],
  ['text after the body counts', '<body>a</body></html><p>b', 'a\nb'],
  ['a tag cut short is not text', '<p>a<img src="x" /', 'a'],
])('%s', async (_, html, text) => {
  expect(await read(html)).toMatchObject({ text, extraText: '' });
});

test('nesting without end loses no text', async () => {
  expect((await read('<div><b>a'.repeat(5000))).text.replaceAll('\n', '')).toBe('a'.repeat(5000));
});

test.each([
  ['its own id', '<section id="s"><h2 id="own">Title</h2></section>', 'own'],
  ['an inner anchor', '<h2><a name="inner"></a>Title</h2>', 'inner'],
  ['the anchor before it', '<p>x</p><a name="before"></a>\n<h2>Title</h2>', 'before'],
  ["its section's id", '<div id="s"><span id="id1"></span><div><h2>Title<a href="#s">¶</a></h2></div></div>', 's'],
  ['none from further up', '<div id="s"><a name="far"></a><p>x</p><h2>Title</h2></div>', ''],
])('a heading takes %s', async (_, html, anchor) => {
  expect((await read(html)).headings).toMatchObject([{ level: 2, title: 'Title', anchor }]);
});

test('whatever the markup, lines are clean and headings lie at their offsets', async () => {
  const names = 'p div h1 h2 nav aside main a b li td table pre footer noframes svg br'.split(' ');
  const piece = fc.oneof(
    fc.constantFrom(...names.flatMap((name) => [`<${name}>`, `</${name}>`])),
    fc.constantFrom('word', ' ', '\n', '語', '&amp;', '¶', '<a href="#x">', '<a href="y">', '<p hidden>', '<'),
  );
  const check = async (pieces: string[]) => {
    const { text, extraText, headings } = await read(pieces.join(''));
    for (const part of [text, extraText]) expect(part).not.toMatch(/^\n|\n\n|\n$| \n/);
    for (const { title, offset } of headings) {
      expect(text.slice(offset).replace(/\s+/g, ' ').trim().slice(0, title.length)).toBe(title);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 60, size: 'max' }), check), { seed: 1, numRuns: 1000 });
});
