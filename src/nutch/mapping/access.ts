// Proxies and credentials. No remark here may quote a value.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { placeOf } from '../files/text.ts';
import { childOf, childrenOf, type Element, readXml } from '../files/xml.ts';
import { isEnabled } from './plugin-choice.ts';
import type { Mapping, Translation } from './translation.ts';

const PROXY = ['http.proxy.host', 'http.proxy.port', 'http.proxy.username', 'http.proxy.password'];
const AUTH_FILE = 'httpclient-auth.xml';
const PER_SITE = 'set fetch.user and fetch.password under [sites."URL"] for each site that needs them';

function proxy(t: Translation): void {
  const host = t.text('http.proxy.host')?.replace(/^http:\/\/|\/$/g, '');
  if (!host) return;
  const port = /:\d+$/.test(host) ? '' : `:${t.number('http.proxy.port') ?? 8080}`;
  const [user, password = ''] = [t.text('http.proxy.username'), t.properties.expanded('http.proxy.password')];
  const account = user ? `${encodeURIComponent(user)}:${encodeURIComponent(password)}@` : '';
  t.set('fetch.proxy', `http://${account}${host}${port}`, user ? PROXY : PROXY.slice(0, 2));
}

/** The `[sites]` prefixes of a host. With no port they are those of the usual ports. */
function prefixesOf(host: string, port?: string): string[] {
  const schemes = port === '80' ? ['http'] : port === '443' ? ['https'] : ['http', 'https'];
  return schemes.flatMap((scheme) => URL.parse(`${scheme}://${host}${port ? `:${port}` : ''}/`)?.href ?? []);
}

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
      for (const site of prefixes) t.set(key, value, name, site);
    }
  },
});

function credentialsIn(credentials: Element, path: string, t: Translation): void {
  const { username, password = '' } = credentials.attributes;
  const remark = ({ line }: Element, message: string): number =>
    t.remarks.push({ where: placeOf(path, line), message });
  const scopes = credentials.children.filter(({ name }) => name === 'authscope' || name === 'default');
  if (!username || scopes.length === 0) {
    const isForm = childOf(credentials, 'loginPostData') !== undefined;
    remark(
      credentials,
      isForm
        ? 'a form sign-in is not read from here; set fetch.loginUrl, fetch.user and fetch.password under [sites."URL"]'
        : 'credentials without a user name and an <authscope> are left out',
    );
    return;
  }
  for (const scope of scopes) {
    const [host, port, realm, scheme] = ['host', 'port', 'realm', 'scheme'].map((name) =>
      scope.attributes[name]?.trim(),
    );
    const ownPort = port && port !== '-1' ? port : undefined;
    const prefixes = host ? prefixesOf(host, ownPort) : [];
    if (/^ntlm$/i.test(scheme ?? ''))
      remark(scope, 'these credentials are left out: Freshet has Basic and Digest, and no NTLM');
    else if (prefixes.length === 0)
      remark(scope, `credentials for any server are left out, since any server could collect them; ${PER_SITE}`);
    else {
      if (!ownPort) remark(scope, `with no port, the credentials for ${host} go to ports 80 and 443 alone`);
      if (realm || scheme) remark(scope, `the credentials for ${host} answer any realm there, by Basic or Digest`);
      for (const site of prefixes) {
        const from = ['http.auth.file'].filter((name) => t.isOwn(name));
        t.set('fetch.user', username, [placeOf(path, scope.line), ...from], site);
        t.set('fetch.password', password, [placeOf(path, scope.line), ...from], site);
      }
    }
  }
}

function authFile(t: Translation): void {
  if (isEnabled(t, 'protocol-httpclient') === false) {
    const path = t.folder && join(t.folder, AUTH_FILE);
    if (path && existsSync(path) && readXml(path, 'auth-configuration').children.length > 0) {
      const message = 'its credentials are not used, as in Nutch: plugin.includes leaves out protocol-httpclient';
      t.remarks.push({ where: AUTH_FILE, message });
    }
    return;
  }
  const path = t.file('http.auth.file', AUTH_FILE);
  if (!path) return;
  t.accounted.add('http.auth.file');
  for (const credentials of childrenOf(readXml(path, 'auth-configuration'), 'credentials'))
    credentialsIn(credentials, path, t);
}

export const ACCESS: Mapping[] = [
  {
    names: PROXY,
    becomes: '`fetch.proxy`. The port falls back to 8080',
    otherwise: 'it needs http.proxy.host, and a password needs a user name',
    apply: proxy,
  },
  forHosts('http.proxy.exception.list', 'fetch.proxy', 'none'),
  forHosts('http.robot.rules.allowlist', 'fetch.robots', false),
  {
    names: ['http.auth.file'],
    becomes: '`fetch.user` and `fetch.password` under `[sites]`, for each `<authscope>` with a host',
    otherwise: 'the file is missing, or protocol-httpclient is off',
    apply: authFile,
  },
];
