// Proxies, and hosts that are exceptions. No remark here may quote a value.
import type { Mapping, Translation } from './translation.ts';

const PROXY = ['http.proxy.host', 'http.proxy.port', 'http.proxy.username', 'http.proxy.password'];

function proxy(t: Translation): void {
  const host = t.text('http.proxy.host')?.replace(/^http:\/\/|\/$/g, '');
  if (!host) return;
  const port = /:\d+$/.test(host) ? '' : `:${t.number('http.proxy.port') ?? 8080}`;
  const [user, password = ''] = [t.text('http.proxy.username'), t.properties.expanded('http.proxy.password')];
  const account = user ? `${encodeURIComponent(user)}:${encodeURIComponent(password)}@` : '';
  t.set('fetch.proxy', `http://${account}${host}${port}`, user ? PROXY : PROXY.slice(0, 2));
}

/** The `[sites]` prefixes of a host. With no port they are those of the usual ports. */
const prefixesOf = (host: string): string[] =>
  ['http', 'https'].flatMap((scheme) => URL.parse(`${scheme}://${host}/`)?.href ?? []);

const forHosts = (name: string, key: string, value: string | boolean): Mapping => ({
  names: [name],
  becomes: `\`${key} = ${JSON.stringify(value)}\` under \`[sites]\`, for each host's usual ports`,
  apply(t) {
    for (const host of t
      .text(name)
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? []) {
      const prefixes = host.includes('*') ? [] : prefixesOf(host);
      if (prefixes.length === 0) t.remark(name, `has no effect for ${host}: name each host in full`);
      else if (!/:\d+$/.test(host))
        t.remark(name, `holds for ${host} on ports 80 and 443; write ${host}:PORT for another`);
      for (const site of prefixes) t.set(key, value, name, site);
    }
  },
});

export const ACCESS: Mapping[] = [
  {
    names: PROXY,
    becomes: '`fetch.proxy`. The port falls back to 8080',
    otherwise: 'it needs http.proxy.host, and a password needs a user name',
    apply: proxy,
  },
  forHosts('http.proxy.exception.list', 'fetch.proxy', 'none'),
  forHosts('http.robot.rules.allowlist', 'fetch.robots', false),
];
