import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { NOT_FOUND, page, redirect, site } from '../support/site.ts';

const FORM = `<title>Sign in</title><p>common gatekeeper</p><form action="/find"><input name="q"></form>
<form method="post" action="/session"><input type="hidden" name="csrf" value="a&amp;b"><input name="who">
<input type="password" name="word"><input type="checkbox" name="off"><button name="go" value="1">Go</button></form>`;

/** Without a session it redirects to its form, or shows that in place. */
async function intranet(turnAway = redirect('/login?next=1', 302), onWrong = FORM) {
  const sessions = new Set();
  const guarded = (answer) => (request) =>
    sessions.has(/id=(\w+)/.exec(request.headers.cookie)?.[1]) ? answer : turnAway;
  const web = await site({
    '/robots.txt': NOT_FOUND,
    '/login': { body: FORM, headers: { 'set-cookie': 'csrf=1' } },
    '/session': async ({ headers }, response) => {
      const isRight = (await text(response.req)) === 'csrf=a%26b&go=1&who=me&word=p%C3%A4ss+word&realm=staff';
      if (!isRight || headers.cookie !== 'csrf=1') return onWrong;
      const id = `s${web.log.length}`;
      sessions.add(id);
      return { status: 303, headers: { location: '/', 'set-cookie': `id=${id}` } };
    },
    '/': guarded(page('Home', 'common home', ['/logout', '/login', '/leave', '/a', '/b'])),
    '/a': guarded(page('A', 'common heron')),
    '/b': guarded(page('B', 'common egret')),
    '/leave': () => sessions.clear() ?? redirect('/login', 302),
    '/prices.csv': guarded({ type: 'text/csv', body: 'bird,price\nheron,1\n' }),
    '/feed.xml': guarded({
      type: 'application/rss+xml',
      body: '<rss version="2.0"><channel><title>News</title><item><title>crane</title></item></channel></rss>',
    }),
  });
  const open = (password) =>
    installation({
      sites: {
        [web.url]: { fetch: { loginUrl: `${web.url}/login`, user: 'me', password, loginFields: ['realm=staff'] } },
      },
    });
  return { ...web, sessions, open };
}

test.each([
  ['redirects to its form', undefined],
  ['shows its form in place', FORM],
])('a site that %s is crawled, and signed in to again', async (_, turnAway) => {
  const web = await intranet(turnAway);
  const freshet = await web.open('päss word');
  await freshet.crawl([web.url]);
  expect(await freshet.paths('common')).toEqual(['/', '/a', '/b']);
  web.sessions.clear();
  await freshet.crawl([], { refresh: true });
  expect(await freshet.paths('common')).toEqual(['/', '/a', '/b']);
  expect(await freshet.find('gatekeeper')).toEqual([]);
  expect(web.hits('/logout')).toBe(0);
  expect((await freshet.explain(`${web.url}/logout`)).message).toContain('fetch.logoutUrls');
});

test('feeds, tracks and inspect share the sign-in', async () => {
  const web = await intranet(FORM);
  const freshet = await web.open('päss word');
  expect(await freshet.inspect(`${web.url}/a`, {})).toMatchObject({ title: 'A' });
  web.sessions.clear();
  expect(await freshet.feeds.add(`${web.url}/feed.xml`, {})).toMatchObject({ title: 'News' });
  web.routes['/'] = page('Home', 'common', [['/prices.csv', 'Prices']]);
  const prices = web.routes['/prices.csv'];
  web.routes['/prices.csv'] = (request) => {
    if (web.hits('/prices.csv') === 1) web.sessions.clear();
    return prices(request);
  };
  const { file } = await freshet.tracks.add(`${web.url}/prices.csv`, {});
  expect(readFileSync(file, 'utf8')).toContain('heron,1');
  expect(web.hits('/session')).toBe(3);
});

test.each([
  ['the form again', FORM, 1],
  ['a bare notice', 'Wrong password', 3],
])('a wrong password that gets %s is not tried without end', async (_, onWrong, tries) => {
  const web = await intranet(undefined, onWrong);
  const freshet = await web.open('hunter2');
  for (let round = 0; round < 5; round++) {
    expect((await freshet.inspect(`${web.url}/a`, {})).error).toMatch(/^(?!.*hunter2).*fetch\.password/);
  }
  expect(web.hits('/session')).toBe(tries);
});

test('a 401 names the settings that get past it', async () => {
  const web = await site({ '*': { status: 401 } });
  expect((await (await installation()).inspect(web.url, {})).error).toContain('fetch.user');
});
