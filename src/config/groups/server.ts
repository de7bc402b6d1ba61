import { type Declared, GENERAL, setting } from '../declaration.ts';
import * as kind from '../kinds.ts';

export interface ServerSettings {
  host: string;
  port: number;
  hosts: string[];
  publicUrl: string | undefined;
}

// biome-ignore format: a line for each setting reads as a table
export const SERVER = {
  host: setting(kind.hostName, '127.0.0.1', 'The address to listen on. 0.0.0.0 lets other machines in.', GENERAL),
  port: setting(kind.wholeNumber(0, 65_535), 8420, 'The port to listen on. 0 picks a free one.', GENERAL),
  hosts: setting(kind.listOf(kind.hostName, 'a list of host names, with no scheme or port', /[\s,]+/), [], 'Further names that the server answers to, beside localhost and IP addresses.', GENERAL),
  publicUrl: setting(kind.matching('an http or https address', /^https?:\/\/[^\s?#]+$/i), undefined, 'Where hubs and publishers reach this server. Unset: the address that it listens on.', { ...GENERAL, example: 'https://search.example.com' }),
} satisfies Declared<ServerSettings>;
