import { execFileSync } from 'node:child_process';
import { connect, createServer } from 'node:net';
import { expect, test } from 'vitest';
import { client, listen, under } from '../net/servers.ts';
import { commandLine } from '../support/command.ts';
import { eventually, installation } from '../support/engine.ts';
import { describeWith } from '../support/programs.ts';
import { page, plain, redirect, site } from '../support/site.ts';

const shell = (script, more = '') =>
  `<!doctype html><meta charset="windows-1251"><title>App</title><div id="app"></div>${more}<script>${script}</script>`;
const script = (body) => ({ type: 'text/javascript', body });
const rendering = (web, fetch = {}) => installation({ sites: { [web.url]: { fetch: { render: true, ...fetch } } } });

test('explain suggests rendering for an empty shell alone', async () => {
  const web = await site({
    '/': shell('', '<a href="/full">x</a>'),
    '/full': page('Full', 'many words '.repeat(20), [], '<script></script>'),
  });
  const freshet = await installation();
  await freshet.crawl([web.url]);
  await freshet.crawl([], { refresh: true });
  expect((await freshet.explain(`${web.url}/`)).message).toContain('fetch.render = true');
  expect((await freshet.explain(`${web.url}/full`)).message).not.toContain('fetch.render');
});

test('a missing browser is one clear line', async () => {
  const web = await site({ '/': shell('') });
  const freshet = await installation({ fetch: { render: true, browser: '/no/such/chromium' } });
  expect((await freshet.inspect(web.url, {})).error).toMatch(/^fetch\.render needs Chromium.*fetch\.browser$/);
});

describeWith('chromium', 'rendering', () => {
  test("a page's requests obey robots.txt, share a cache, and leave out what is not text", async () => {
    const cdn = await site({ '/lib.js': redirect('/lib-2.js'), '/lib-2.js': script('self.bird = "heron"') });
    const app = shell(
      '',
      `<img src="/a.png"><link rel="stylesheet" href="/a.css"><script src="${cdn.url}/lib.js"></script><script src="/app.js"></script>`,
    );
    const web = await site({
      '/robots.txt': plain('User-agent: *\nDisallow: /secret'),
      '/': app,
      '/next': app,
      '/moved': shell('location = "/next"'),
      '/app.js': script(`fetch('/secret').catch(() => {});
        fetch('/api', { headers: { 'X-App': '1' } }).then((reply) => reply.ok ? reply.text() : Promise.reject()).then((text) => {
          app.innerHTML = '<p>' + [bird, text, location.pathname.repeat(60)].join(' ') + '</p><a href="/moved">on</a>';
        })`),
      '/api': plain('цапля'),
    });
    const freshet = await rendering(web, { token: 'hunter2' });
    await freshet.crawl([web.url]);
    expect(await freshet.paths('+heron +цапля')).toEqual(['/', '/next']);
    expect(['/app.js', '/api', '/secret', '/a.png', '/a.css'].map(web.hits)).toEqual([1, 2, 0, 0, 0]);
    expect(web.log.find(({ path }) => path === '/api').headers).toMatchObject({
      'x-app': '1',
      authorization: 'Bearer hunter2',
    });
    expect(cdn.log.map(({ path, headers }) => [path, headers.authorization])).toEqual(
      ['/robots.txt', '/lib.js', '/lib-2.js'].map((path) => [path, undefined]),
    );

    web.routes['/api'] = { status: 500 };
    await freshet.crawl([], { refresh: true });
    expect(await freshet.paths('цапля')).toEqual(['/', '/next']);
  });

  test('a public page reaches no private address, by any means', async () => {
    const inner = await listen(createServer());
    const { url } = inner;
    const web = await site({
      '/': shell(
        `fetch('${url}/a'); fetch('/hop'); new WebSocket('${url.replace('http', 'ws')}'); navigator.sendBeacon('${url}/b'); open('${url}/c');
        new Worker(URL.createObjectURL(new Blob(["fetch('${url}/d'); new WebSocket('${url.replace('http', 'ws')}')"])));
        app.textContent = [typeof RTCPeerConnection, 'ran '.repeat(30)].join(' ')`,
        `<link rel="preconnect" href="${url}"><link rel="prefetch" href="${url}/e"><iframe src="${url}/f"></iframe>`,
      ),
      '/hop': redirect(`${url}/g`),
    });
    const [address, port] = web.host.split(':');
    const { get, fetcher } = client(
      { 'public.test': ['93.184.216.34'] },
      { connect: (to, at) => connect(at, to === '127.0.0.1' ? to : address) },
    );
    const origin = `http://public.test:${port}`;
    const request = under(origin, { render: true });
    const { text } = await get(`${origin}/`, { ...request, relay: (part) => fetcher.fetch({ ...part, ...request }) });
    expect(text).toContain('>undefined ran');
    expect([web.hits('/hop'), inner.sockets.length]).toEqual([1, 0]);
  });

  test('a script that never ends costs its own page', async () => {
    const web = await site({ '/stuck/': shell('for (;;);'), '/': shell('app.textContent = "heron"') });
    const sites = { [`${web.url}/stuck/`]: { fetch: { renderTimeout: 0.5 } } };
    const freshet = await installation({ fetch: { render: true, browserPages: 1 }, sites });
    const [stuck, well] = await Promise.all([freshet.inspect(`${web.url}/stuck/`, {}), freshet.inspect(web.url, {})]);
    expect([stuck.error, well.text]).toEqual([expect.stringContaining('fetch.renderTimeout'), 'heron']);
  });

  test('the browser ends with a process that is killed', async () => {
    const web = await site({ '/': shell('fetch("/wait")'), '/wait': () => undefined });
    const cli = commandLine();
    const { child, stop } = cli.start('inspect', web.url, '--set', 'fetch.render=true');
    await eventually(() => web.hits('/wait')).toBe(1);
    const processes = () =>
      execFileSync('ps', ['-eo', 'pid=,ppid=,pgid=,stat='], { encoding: 'utf8' })
        .trim()
        .split('\n')
        .map((line) => line.trim().split(/\s+/));
    const [[browser]] = processes().filter(([pid, parent, group]) => parent === String(child.pid) && group === pid);
    await stop('SIGKILL');
    await eventually(() =>
      processes().filter(([, , group, state]) => group === browser && !state.startsWith('Z')),
    ).toEqual([]);
  });
});
