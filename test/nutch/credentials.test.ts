import { expect, test } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { DECLARATIONS } from '../../src/config/settings.ts';
import { accountsFor } from '../../src/net/accounts.ts';
import { ftpServer } from '../support/daemons.ts';
import { anyPage, hub, redirect, site } from '../support/site.ts';
import { confWith, nutchEngine } from './conf.ts';

const OPEN = { 'plugin.includes': 'protocol-(httpclient|ftp)|parse-(html|text)', 'db.ignore.external.links': false };
const authFile = (...credentials: [user: string, scopes: string][]) => ({
  'httpclient-auth.xml': `<auth-configuration>\n${credentials.map(([user, scopes]) => `<credentials username="${user}" password="p@\${x} &amp;%41">${scopes}</credentials>\n`).join('')}</auth-configuration>`,
});
const basic = (user: string): string => `Basic ${btoa(`${user}:p@\${x} &%41`)}`;
const asking = (challenge: string) => ({ status: 401, headers: { 'www-authenticate': challenge } });
type Asked = { headers: { authorization?: string }; path: string };
const guarded =
  (user: string, realm = 'x') =>
  (request: Asked) =>
    request.headers.authorization === basic(user) ? anyPage(request) : asking(`Basic realm="${realm}"`);
const given = ({ log }: { log: Asked[] }): string[] => log.flatMap(({ headers }) => headers.authorization ?? []);

test('<default> reaches the seeds, and no server that a link or a redirect leads to', async () => {
  const [linked, movedTo] = [await site({ '*': guarded('me') }), await site({ '*': guarded('me') })];
  const ours = await site({ '/': hub('/in', `${linked.url}/`), '/in': guarded('me') });
  const moving = await site({ '/': redirect(`${movedTo.url}/`) });
  const freshet = await nutchEngine(OPEN, authFile(['me', '<default/>']));
  await freshet.crawl([ours.url, moving.url]);
  expect(await freshet.paths('common')).toContain('/in');
  expect([linked.hits('/'), movedTo.hits('/')]).not.toContain(0);
  expect([given(linked), given(movedTo)]).toEqual([[], []]);
});

test('each realm of a server gets its own account, and the closest scope wins', async () => {
  const s = await site({
    '/': hub('/wiki', '/blog', '/rest'),
    '/wiki': guarded('ann', 'The Wiki'),
    '/blog': guarded('bob', 'blog'),
    '/rest': guarded('cy'),
  });
  const [host, port] = s.host.split(':');
  const files = authFile(
    ['dee', '<default/>'],
    ['ann', `<authscope host="${host}" port="${port}" realm="The Wiki"/>`],
    ['bob', `<authscope host="${host}" realm="blog" scheme="BASIC"/>`],
    ['cy', `<authscope host="${host}"/>`],
  );
  const freshet = await nutchEngine(OPEN, files);
  await freshet.crawl([s.url]);
  expect(await freshet.paths('common')).toEqual(expect.arrayContaining(['/blog', '/rest', '/wiki']));
  expect(given(s)).not.toContain(basic('dee'));
});

test('an account for Digest never answers Basic', async () => {
  const s = await site({
    '/basic': guarded('me'),
    '/digest': (request: Asked) =>
      request.headers.authorization ? anyPage(request) : asking('Digest realm="x", nonce="n"'),
  });
  const freshet = await nutchEngine(OPEN, authFile(['me', '<default scheme="digest"/>']));
  await freshet.crawl([`${s.url}/basic`, `${s.url}/digest`]);
  expect(await freshet.paths('common')).toEqual(['/digest']);
  expect(new Set(given(s).map((header) => header.slice(0, 20)))).toEqual(new Set(['Digest username="me"']));
});

test('ftp.username signs in to an FTP seed, and is never offered over HTTP', async () => {
  const ftp = await ftpServer({ 'a.txt': 'heron' }, { user: 'me', password: 'p@ss' });
  const web = await site({ '/': guarded('me') });
  const freshet = await nutchEngine({ ...OPEN, 'ftp.username': 'me', 'ftp.password': 'p@ss' });
  await freshet.crawl([`${ftp.url}/`, web.url]);
  expect([await freshet.paths('heron'), given(web)]).toEqual([['/a.txt'], []]);
});

test.each([
  ['*', 'https://seed.test/', 1],
  ['*', 'http://seed.test:81/', 0],
  ['*', 'http://secure.test/', 0],
  ['*:81', 'http://seed.test/', 0],
  ['a.test', 'https://a.test/', 1],
  ['a.test', 'http://a.test:81/', 0],
  ['a.test', 'http://www.a.test/', 0],
  ['a.test:443', 'http://a.test/', 0],
])('an account at %s, for %s', async (server, url, count) => {
  const isSeed = async (origin: string) => ['http://seed.test', 'https://secure.test'].includes(origin);
  expect(await accountsFor(new URL(url), [`http://me:pw@${server}`], isSeed)).toHaveLength(count);
});

test('what is left out is reported, and no password is shown', async () => {
  const files = authFile(
    ['a', '<authscope host="a.test" port="http"/>'],
    ['b', '<default scheme="NTLM"/>'],
    ['c', '<default/><authScope host="a.test"/>'],
  );
  const { notes, settings } = await confWith(OPEN, files);
  expect(notes?.join('\n')).toMatch(/line 2: .*port a number.*line 3: .*NTLM.*line 4: <authScope>.*seeds' own/s);
  expect(DECLARATIONS.get('fetch.accounts')?.kind.conceal?.(settings.fetch.accounts)).toEqual(['http://***@*']);
  expect(() => configFrom({ fetch: { accounts: ['http://me:pw@*.a.test'] } })).toThrow(/not what was given$/);
});
