// httpclient-auth.xml and the FTP account, as entries of `fetch.accounts`. No remark here may quote a value.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseAccount } from '../../config/accounts.ts';
import { placeOf } from '../files/text.ts';
import { childOf, childrenOf, type Element, readXml, straysIn } from '../files/xml.ts';
import { isEnabled } from './plugin-choice.ts';
import type { Mapping, Translation } from './translation.ts';

const [FILE, FTP_USER, FTP_PASSWORD] = ['http.auth.file', 'ftp.username', 'ftp.password'];
const AUTH_FILE = 'httpclient-auth.xml';
const SEEDS_ALONE = "go to your seeds' own servers alone, and to none that a link or a redirect leads to";

interface Scoped {
  entry: string;
  /** Nutch takes the closest match: a host counts most, then a port, a realm and a scheme. */
  closeness: number;
}

const userInfo = (user: string, password = ''): string => `${encodeURIComponent(user)}:${encodeURIComponent(password)}`;

function scoped(scope: Element, account: string, remark: (message: string) => void): Scoped[] {
  const given = (name: string): string | undefined => scope.attributes[name]?.trim() || undefined;
  const [host, port] = scope.name === 'default' ? [] : [given('host'), given('port')?.replace(/^-1$/, '')];
  const [realm, scheme] = [given('realm'), given('scheme')?.toLowerCase()];
  const conditions = String(new URLSearchParams({ ...(realm && { realm }), ...(scheme && { scheme }) }));
  const entry = `http://${account}@${host ?? '*'}${port ? `:${port}` : ''}${conditions && `?${conditions}`}`;
  if (!parseAccount(entry)) {
    const isForeign = scheme !== undefined && !/^(?:basic|digest)$/.test(scheme);
    const why = isForeign
      ? 'Freshet has Basic and Digest, and no NTLM'
      : 'the host must be one name, and the port a number';
    remark(`these credentials are left out: ${why}`);
    return [];
  }
  if (!host) remark(`with no host, these credentials ${SEEDS_ALONE}`);
  else if (!port)
    remark(`with no port, the credentials for ${host} go to ports 80 and 443, and to those of seeds there`);
  const closeness = [host, port, realm, scheme].reduce((sum, part) => sum * 2 + (part ? 1 : 0), 0);
  return [{ entry, closeness }];
}

function scopesOf(credentials: Element, path: string, t: Translation): Scoped[] {
  const remarkAt =
    ({ line }: Element) =>
    (message: string): void =>
      void t.remarks.push({ where: placeOf(path, line), message });
  const { username, password } = credentials.attributes;
  const scopes = credentials.children.filter(({ name }) => name === 'authscope' || name === 'default');
  if (username && scopes.length > 0) {
    t.remarks.push(...straysIn(credentials, path, 'authscope', 'default'));
    return scopes.flatMap((scope) => scoped(scope, userInfo(username, password), remarkAt(scope)));
  }
  remarkAt(credentials)(
    childOf(credentials, 'loginPostData')
      ? 'a form sign-in is not read from here; set fetch.loginUrl, fetch.user and fetch.password under [sites."URL"]'
      : 'credentials without a user name and an <authscope> or <default> are left out',
  );
  return [];
}

function webAccounts(t: Translation): string[] {
  if (isEnabled(t, 'protocol-httpclient') === false) {
    const path = t.folder && join(t.folder, AUTH_FILE);
    if (path && existsSync(path) && readXml(path, 'auth-configuration').children.length > 0) {
      const message = 'its credentials are not used, as in Nutch: plugin.includes leaves out protocol-httpclient';
      t.remarks.push({ where: AUTH_FILE, message });
    }
    return [];
  }
  const path = t.file(FILE, AUTH_FILE);
  if (!path) return [];
  t.accounted.add(FILE);
  const root = readXml(path, 'auth-configuration');
  t.remarks.push(...straysIn(root, path, 'credentials'));
  // Of two for one scope, the later holds.
  return childrenOf(root, 'credentials')
    .flatMap((credentials) => scopesOf(credentials, path, t))
    .reverse()
    .sort((a, b) => b.closeness - a.closeness)
    .map(({ entry }) => entry);
}

function ftpAccounts(t: Translation): string[] {
  const user = t.text(FTP_USER) ?? 'anonymous';
  const isStock = user === 'anonymous' && !t.isOwn(FTP_USER) && !t.isOwn(FTP_PASSWORD);
  if (isStock || isEnabled(t, 'protocol-ftp') === false) return [];
  t.remark(FTP_USER, `and ${FTP_PASSWORD} ${SEEDS_ALONE}`);
  return [`ftp://${userInfo(user, t.properties.expanded(FTP_PASSWORD))}@*`];
}

export const CREDENTIALS: Mapping[] = [
  {
    names: [FILE, FTP_USER, FTP_PASSWORD],
    becomes: "`fetch.accounts`. Those that name no host go to the seeds' own servers alone",
    otherwise: 'its protocol (protocol-httpclient or protocol-ftp) is not in plugin.includes, or the file is missing',
    apply(t) {
      const [web, ftp] = [webAccounts(t), ftpAccounts(t)];
      const from = [
        ...(web.length > 0 ? [t.isOwn(FILE) ? FILE : AUTH_FILE] : []),
        ...(ftp.length > 0 ? [FTP_USER, FTP_PASSWORD] : []),
      ];
      if (from.length > 0) t.set('fetch.accounts', [...web, ...ftp], from);
    },
  },
];
