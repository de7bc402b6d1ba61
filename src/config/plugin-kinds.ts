// How the settings under [plugins] are written.
import { messageOf, UsageError } from './errors.ts';
import { anyText, type Kind, listOf } from './kinds.ts';

/** What one plugin is given. It travels to worker threads, so it is plain data. */
export type PluginOptions = Record<string, unknown>;

export interface PluginSettings {
  /** Paths and names of packages. Both are looked for from `base`. */
  load: string[];
  folders: string[];
  /** An absolute path. */
  base: string;
  options: Record<string, PluginOptions>;
  include: string[];
  exclude: string[];
  parsers: Record<string, string[]>;
  indexingOrder: string[];
}

const HIDDEN = '***';

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** A pattern must match a whole id. */
export const idPattern = (source: string): RegExp => new RegExp(`^(?:${source})$`);

export const ids: Kind<string[], readonly string[]> = listOf(anyText('an id'), 'a list of plugin ids', /[\s,]+/);

const sources = listOf(anyText('a pattern'), 'a list of regular expressions');

export const idPatterns: Kind<string[], readonly string[]> = {
  ...sources,
  read(raw) {
    const list = sources.read(raw);
    try {
      for (const source of list ?? []) new RegExp(source);
    } catch (error) {
      throw new UsageError(`${messageOf(error).split(': ').at(-1)?.toLowerCase()}; write one like "parse-.*"`);
    }
    return list;
  },
};

/** As text, a table is JSON. */
function tableOf<Value>(expected: string, read: (raw: unknown) => Value | undefined): Kind<Record<string, Value>> {
  return {
    expected,
    read(raw) {
      const table = typeof raw === 'string' ? parseJson(raw) : raw;
      if (!isTable(table)) return undefined;
      const entries = Object.entries(table).map(([key, value]) => [key, read(value)]);
      return entries.every(([, value]) => value !== undefined) ? Object.fromEntries(entries) : undefined;
    },
    write: (table) => table,
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UsageError('outside a file, write a table as in JSON: {"key": …}');
  }
}

function plainData(raw: unknown): PluginOptions | undefined {
  try {
    return isTable(raw) ? structuredClone(raw) : undefined;
  } catch {
    return undefined;
  }
}

export const optionsById: Kind<Record<string, PluginOptions>> = {
  ...tableOf('a table of plain values for each plugin id', plainData),
  // Only the plugin knows which of its options are secret.
  conceal: (all) =>
    Object.fromEntries(
      Object.entries(all).map(([id, options]) => [
        id,
        Object.fromEntries(Object.keys(options).map((key) => [key, HIDDEN])),
      ]),
    ),
};

const idsByKey = tableOf('a table from media types to lists of parser ids', ids.read);

export const parsersByType: Kind<Record<string, string[]>> = {
  ...idsByKey,
  read(raw) {
    const table = idsByKey.read(raw);
    const odd = Object.keys(table ?? {}).find((type) => !/^(?:\*|[\w.+-]+\/(?:\*|[\w.+-]+))$/.test(type));
    if (odd !== undefined)
      throw new UsageError(`${JSON.stringify(odd)} is not a media type like text/html, text/* or *`);
    return table && Object.fromEntries(Object.entries(table).map(([type, list]) => [type.toLowerCase(), list]));
  },
};
