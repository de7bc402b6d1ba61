import type { Settings } from '../config/settings.ts';
import { FetchError } from './failure.ts';

export interface Account {
  user: string;
  password: string;
  /** If given, it answers no other realm, or scheme. */
  realm?: string | undefined;
  scheme?: string | undefined;
}

/** A setting's text with each `${NAME}` read from the environment. `$${NAME}` stands for itself. */
export function revealed(text: string, key: string, encode: (value: string) => string = (value) => value): string {
  return text.replace(/\$(\$)?\{(\w+)\}/g, (written, isLiteral: string | undefined, name: string) => {
    if (isLiteral) return written.slice(1);
    const value = process.env[name]?.replace(/[\r\n]+$/, '');
    if (value && !/\p{Cc}/u.test(value)) return encode(value);
    const fault = value ? 'holds a control character' : 'is not set';
    throw new FetchError('credentials', `${key} needs the environment variable ${name}, which ${fault}`);
  });
}

export function accountOf({ user, password }: Settings['fetch']): Account | undefined {
  if (user === undefined && password === undefined) return undefined;
  return { user: revealed(user ?? '', 'fetch.user'), password: revealed(password ?? '', 'fetch.password') };
}

/** Headers and FTP commands are strings of bytes. */
export const bytesOf = (text: string): string => Buffer.from(text).toString('latin1');

export const basicCredentials = (pair: Uint8Array | string): string => `Basic ${Buffer.from(pair).toString('base64')}`;
