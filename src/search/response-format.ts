import { UsageError } from '../config/errors.ts';
import { awaitPlugin, type Entry, entriesAt, inUse, type PluginSet } from '../config/plugin-set.ts';
import type { SearchResult } from './result.ts';

/** A way to write a search's result. */
export interface ResponseFormat {
  /** What `format=` and `--format` ask for it by. */
  name: string;
  contentType: string;
  render(result: SearchResult): string | Promise<string>;
}

export interface Formatted {
  contentType: string;
  body: string;
}

const JSON_FORMAT: Entry<ResponseFormat> = {
  id: 'response-json',
  part: { name: 'json', contentType: 'application/json', render: (result) => JSON.stringify(result) },
};

/** With no name, in the first format that is in use. */
export async function formatResult(
  result: SearchResult,
  name: string | undefined,
  plugins: PluginSet | undefined,
): Promise<Formatted> {
  const all = [...inUse([JSON_FORMAT], plugins), ...entriesAt<ResponseFormat>('responseFormat', plugins)];
  const entry = all.find(({ part }) => !name || part.name === name);
  if (all.length === 0) throw new UsageError('No response format is in use; see plugins.include and plugins.exclude.');
  if (!entry) {
    const names = all.map(({ part }) => part.name).join(' or ');
    throw new UsageError(`format must be ${names}, not ${JSON.stringify(name?.slice(0, 40))}.`);
  }
  return awaitPlugin(entry.id, plugins, async () => {
    const body = await entry.part.render(result);
    if (typeof body !== 'string') throw new Error('render must give a string');
    return { contentType: entry.part.contentType, body };
  });
}
