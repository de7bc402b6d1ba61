import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { FOLDER_LISTING } from '../../src/net/file.ts';
import { normalizeUrl } from '../../src/url/normalize.ts';
import { client } from './servers.ts';

function share(files) {
  const top = mkdtempSync(join(tmpdir(), 'freshet-file-'));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const at = (name) => join(top, 'root', name);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), text);
  }
  const root = `${normalizeUrl(pathToFileURL(at('')).href)}/`;
  const get = (name, request = {}) => client().get(new URL(name, root).href, { roots: [root], ...request });
  const list = async (name, request?) =>
    (await get(name, request)).text.replaceAll(root, '').split('\n').filter(Boolean);
  return { at, root, get, list };
}

test('a file has the type of its ending, and is not modified until it changes', async () => {
  const { at, get } = share({ 'a.HTML': 'one', 'b.odd': '' });
  utimesSync(at('a.HTML'), 1000, 1000);
  const { validators, ...first } = await get('a.HTML');
  expect(first).toMatchObject({ status: 200, contentType: 'text/html', text: 'one', private: true });
  expect(await get('b.odd')).toMatchObject({ status: 200, contentType: undefined });
  expect((await get('a.HTML', { validators })).status).toBe(304);
  await expect
    .poll(async () => {
      writeFileSync(at('a.HTML'), 'two');
      utimesSync(at('a.HTML'), 1000, 1000);
      return (await get('a.HTML', { validators })).text;
    })
    .toBe('two');
});

test('maxBytes and wants hold for files, not for listings', async () => {
  const { get } = share({ 'a.txt': 'hello' });
  expect(await get('a.txt', { settings: { maxBytes: 2 } })).toMatchObject({ text: 'he', truncated: true });
  expect(await get('a.txt', { wants: () => false })).toMatchObject({ text: '', truncated: true });
  const listing = await get('', { settings: { maxBytes: 2 }, wants: () => false });
  expect(listing).toMatchObject({
    contentType: FOLDER_LISTING,
    text: expect.stringMatching(/a.txt\n$/),
    truncated: false,
  });
});

test('a folder without its slash redirects, and what is missing is 404', async () => {
  const { get, root } = share({ 'sub/a.txt': '' });
  expect(await get('sub')).toMatchObject({ status: 301, location: `${root}sub/` });
  for (const name of ['b.txt', 'gone/', 'sub/a.txt/b']) expect((await get(name)).status).toBe(404);
});

test('odd names are listed in their normal spelling and can be read', async () => {
  const names = ['a b#c?.txt', '100%.txt', '%41', 'я\n.txt', 'back\\slash', '~[x]|', 'end '];
  const { at, get, list, root } = share(Object.fromEntries(names.map((name) => [name, name])));
  const urls = await list('');
  expect(urls.map((url) => root + url)).toEqual(names.map((name) => normalizeUrl(pathToFileURL(at(name)).href)).sort());
  expect((await Promise.all(urls.map((url) => get(url)))).map(({ text }) => text).sort()).toEqual(names.sort());
});

test.runIf(process.platform === 'linux')('a name that is not UTF-8 is listed and read', async () => {
  const { at, get, list } = share({ '.keep': '' });
  writeFileSync(Buffer.from(at('caf\xe9.txt'), 'latin1'), 'coffee');
  expect(await list('')).toEqual(['caf%E9.txt']);
  expect((await get('caf%E9.txt')).text).toBe('coffee');
});

test('dot-files, pipes and links that leave, dangle or loop are left out', async () => {
  const { at, get, list } = share({ '.env': '', 'a/x.txt': '', 'b/y.txt': '', '../root2/secret': '' });
  execFileSync('mkfifo', [at('pipe')]);
  const links = {
    out: '../root2',
    dangling: 'none',
    self: 'self',
    'a/up': '..',
    'a/b': '../b',
    'b/a': '../a',
    same: 'a/x.txt',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, at(link));
  expect(await list('')).toEqual(['a/', 'b/', 'same']);
  expect(await list('a/')).toEqual(['a/b/', 'a/x.txt']);
  expect(await list('a/b/')).toEqual(['a/b/y.txt']);
  for (const name of ['pipe', 'out/secret', '../root2/secret', '../none', '..%2Froot2%2Fsecret']) {
    expect((await get(name)).reason, name).toBe('unreadable');
  }
  expect((await get('a/x.txt', { roots: undefined })).reason).toBe('unreadable');
});

test('a public page does not lead to a file', async () => {
  expect((await share({ 'a.txt': '' }).get('a.txt', { mayBePrivate: false })).reason).toBe('private-address');
});

test('a root may be a link, and may be given as a path', async () => {
  const { at, get } = share({ 'a.txt': 'hello' });
  symlinkSync('root', at('../link'));
  expect((await get('../link/a.txt', { roots: [at('../link')] })).text).toBe('hello');
});

test.each([
  ['missing', {}],
  ['empty but for dot-files', { '.mountpoint': '' }],
])('a root that is %s is an outage, for all beneath it', async (_, files) => {
  const { get, root } = share(files);
  for (const name of ['', 'a.txt', 'sub/', 'sub/b.txt']) expect((await get(name)).reason).toBe('outage');
  expect((await get('a.txt', { roots: [`${root}a.txt`] })).reason).toBe('outage');
});

test('a root file that went from among others, and an empty subfolder, are no outage', async () => {
  const { get, root } = share({ 'b.txt': '', 'sub/.keep': '' });
  expect((await get('a.txt', { roots: [`${root}a.txt`] })).status).toBe(404);
  expect(await get('sub/')).toMatchObject({ status: 200, text: '' });
  expect((await get('sub/a.txt', { roots: [root, `${root}sub/`] })).reason).toBe('outage');
});
