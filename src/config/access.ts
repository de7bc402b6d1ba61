// The kinds of settings that may hold a secret. `${NAME}` in one stands for an environment variable, read when it is used.
import { anyText, type Kind, listOf, matching } from './kinds.ts';

const HIDDEN = '***';
const ONLY_A_VARIABLE = /^\$\{\w+\}$/;
const hidden = (text: string): string => (ONLY_A_VARIABLE.test(text) ? text : HIDDEN);

/** Kept as it is written, since a space may be part of it. */
export const secret: Kind<string> = {
  ...anyText('text in quotes, on one line'),
  read: (raw) => (typeof raw === 'string' && /^\P{Cc}+$/u.test(raw) ? raw : undefined),
  conceal: (text) => text && hidden(text),
};

export const token: Kind<string> = {
  ...matching('a token in ASCII, without "Bearer"', /^[!-~]+$/),
  conceal: (text) => text && hidden(text),
};

export const cookies: Kind<string> = {
  ...matching('cookies in ASCII, like "name=value; other=value"', /^(?:\$\{\w+\}|[!-:<>-~]+=[ -~]*)$/),
  conceal: (text) => text && hidden(text),
};

function namedSecrets(expected: string, name: RegExp, shape: RegExp): Kind<string[], readonly string[]> {
  const conceal = (entry: string): string => name.exec(entry)?.[0] + hidden(entry.replace(name, ''));
  return { ...listOf(matching(expected, shape), expected), conceal: (entries) => entries.map(conceal) };
}

export const headers: Kind<string[], readonly string[]> = namedSecrets(
  'a list like ["Name: value"], in ASCII, without Host, Connection, Content-Length or Transfer-Encoding',
  /^[^:]+: */,
  /^(?!(?:host|connection|content-length|transfer-encoding):)[\w-]+: *[ -~]+$/i,
);

export const formFields: Kind<string[], readonly string[]> = namedSecrets(
  'a list like ["name=value"]',
  /^[^=]+=/,
  /^[^=]+=/,
);

/** An http or https proxy's address, whose scheme may be left out. Undefined if the text is not one. */
export function proxyUrl(text: string): URL | undefined {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  return url && /^https?:$/.test(url.protocol) && url.pathname === '/' && !url.search && !url.hash ? url : undefined;
}

const proxyText = anyText('"none", or an address like http://user:password@proxy.example.com:3128');

export const proxy: Kind<string> = {
  ...proxyText,
  read(raw) {
    const text = proxyText.read(raw);
    if (text?.toLowerCase() === 'none') return 'none';
    return text && proxyUrl(text.replace(/\$\{\w+\}/g, '1')) ? text : undefined;
  },
  conceal: (text) => text?.replace(/^(\w+:\/\/)?.*@/, `$1${HIDDEN}@`),
};
