import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { docx, lines, lockedPdf, paragraph, pdf, zip } from '../extract/documents/files.ts';
import { commandLine } from '../support/command.ts';
import { eventually, installation } from '../support/engine.ts';
import { page, site } from '../support/site.ts';

const file = (body: Uint8Array | string, type = 'application/octet-stream') => ({ type, body });
const saying = (word: string, padding = 0) =>
  pdf([lines(12, 700, word) + ' '.repeat(padding)], { info: '/Author(Ada)' });

const FONT = '/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>';

/** Ten forms that each draw the next ten times: hours of work. The last has text, since empty forms are read only once. */
const endless = () =>
  pdf(['/X Do'], {
    page: '/Resources<</XObject<</X 6 0 R>>>>',
    more: Array.from({ length: 10 }, (_, n) => {
      const content = n < 9 ? '/X Do '.repeat(10) : 'BT /F 9 Tf (x) Tj ET';
      const next = n < 9 ? `/Resources<</XObject<</X ${7 + n} 0 R>>>>` : `/Resources<<${FONT}>>`;
      return `<</Subtype/Form/BBox[0 0 9 9]${next}/Length ${content.length}>>\nstream\n${content}\nendstream`;
    }),
  });

test('documents are found by their text, and those that cannot be read by name and link', async () => {
  const s = await site({
    '/': page('Home', 'Files', ['/get', '/all.zip', ['/salaries.pdf', 'Confidential payroll'], '/broken.docx']),
    '/get': file(saying('tangerine'), 'text/html'),
    '/all.zip': file(zip({ 'a.docx': docx(paragraph('quince')) })),
    '/salaries.pdf': file(lockedPdf()),
    '/broken.docx': file(Buffer.alloc(500, 1)),
  });
  const freshet = await installation();
  await freshet.crawl([s.url]);
  expect((await freshet.search('tangerine')).hits).toMatchObject([{ type: 'pdf', author: 'Ada' }]);
  expect(await freshet.paths('quince')).toEqual(['/all.zip']);
  expect(await freshet.paths('+salaries +payroll type:pdf')).toEqual(['/salaries.pdf']);
  for (const [path, why] of [
    ['/salaries.pdf', /encrypted/],
    ['/broken.docx', /damaged/],
  ] as const) {
    expect(await freshet.explain(s.url + path)).toMatchObject({ indexed: true, message: expect.stringMatching(why) });
    expect(await freshet.inspect(s.url + path)).toEqual({ source: s.url + path, error: expect.stringMatching(why) });
  }
});

test.each([
  [{ maxBytes: 2000 }, []],
  [{ maxBytes: 2000, maxDocumentBytes: '1MB' }, ['/a.pdf', '/get']],
])('the size limit of documents under %o', async (fetch, found) => {
  const s = await site({
    '/': page('Home', 'Files', ['/a.pdf', '/get']),
    '/a.pdf': file(saying('fig', 5000)),
    '/get': file(saying('fig jam', 5000)),
  });
  const freshet = await installation({ fetch });
  await freshet.crawl([s.url]);
  expect(await freshet.paths('fig')).toEqual(found);
  expect(/too large/.test((await freshet.explain(`${s.url}/a.pdf`)).message)).toBe(found.length === 0);
});

test.each([
  ['documentTimeout', 0.5, endless],
  ['documentMemory', '200MB', () => docx(paragraph('x'), { 'word/document.xml': Buffer.alloc(150e6, ' ') })],
])('a file past extract.%s costs only itself', async (key, value, build) => {
  const s = await site({
    '/': page('Home', 'Files', ['/bad/a', '/b.pdf']),
    '/bad/a': file(build()),
    '/b.pdf': file(saying('fig')),
  });
  const freshet = await installation({ sites: { [`${s.url}/bad/`]: { extract: { [key]: value } } } });
  await freshet.crawl([s.url]);
  expect(await freshet.explain(`${s.url}/bad/a`)).toMatchObject({ indexed: true, rule: `extract.${key}` });
  expect(await freshet.paths('fig')).toEqual(['/b.pdf']);
});

test.skipIf(process.platform === 'win32')(
  'pages go on while a document is read, and its reader dies with a killed crawl',
  async () => {
    const s = await site({
      '/': page('Home', 'Files', ['/slow.pdf', '/a']),
      '/slow.pdf': file(endless()),
      '/a': page('A', 'One', ['/b']),
      '/b': page('B', 'Two'),
    });
    const crawl = commandLine().start('crawl', s.url, '--set', 'extract.documentTimeout=1h');
    const readers = () =>
      execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => line.includes(`document-child.js ${crawl.child.pid} `));
    await eventually(() => s.hits('/b')).toBe(1);
    expect([readers().length, s.hits('/slow.pdf')]).toEqual([1, 1]);
    await crawl.stop('SIGKILL');
    await eventually(readers).toEqual([]);
  },
);

test('a linked script is read for its links, and is no hit', async () => {
  const s = await site({
    '/docs/': page('Home', 'Start', [], '<script src="/static/menu.js"></script>'),
    '/static/menu.js': file('open("/docs/hidden")', 'text/javascript'),
    '/docs/hidden': page('Hidden', 'fig'),
  });
  const freshet = await installation({ sites: { [s.url]: { extract: { scriptLinks: true } } } });
  await freshet.crawl([`${s.url}/docs/`]);
  expect(await freshet.paths('fig menu start')).toEqual(['/docs/', '/docs/hidden']);
});

test('only the first words are indexed, and pages that differ later are no copies', async () => {
  const s = await site({ '/': page('Home', 'fig plum quince', ['/a']), '/a': page('Other', 'fig plum lemon') });
  const freshet = await installation({ extract: { maxWords: 2 } });
  await freshet.crawl([s.url]);
  expect([await freshet.paths('plum'), await freshet.paths('quince lemon')]).toEqual([['/', '/a'], []]);
});

test('a download is found by the name that its server offers', async () => {
  const offered = (body: Buffer, name: string) => ({
    ...file(body),
    headers: { 'content-disposition': `attachment; ${name}` },
  });
  const s = await site({
    '/': page('Home', 'Files', ['/get/1', '/get/2']),
    '/get/1': offered(lockedPdf(), 'filename="C:\\Files\\Annual budget.pdf"'),
    '/get/2': offered(zip({ 'a.txt': 'fig' }), `filename*=UTF-8''${encodeURIComponent('Отчёт.zip')}`),
  });
  const freshet = await installation();
  await freshet.crawl([s.url]);
  expect((await freshet.search('budget')).hits).toMatchObject([{ title: 'Annual budget.pdf' }]);
  expect(await freshet.pages.show(`${s.url}/get/2`)).toMatchObject({ title: 'Отчёт.zip', text: 'a.txt\nfig' });
});
