import { messageOf } from '../config/errors.ts';
import { callPlugin, entriesAt, PluginError, type PluginSet } from '../config/plugin-set.ts';

/** Whether a link to this normalised URL may be followed. */
export type UrlFilter = (url: string) => boolean;

/** The first plugin's filter that refuses the URL. One that fails refuses it too, as it may be there to keep it out. */
export function pluginRefusal(
  url: string,
  plugins: PluginSet | undefined,
): { reason: string; message: string; rule: string } | undefined {
  for (const { id, part } of entriesAt<UrlFilter>('urlFilter', plugins)) {
    try {
      const allows = callPlugin(id, plugins, () => part(url));
      if (typeof allows !== 'boolean') throw new PluginError(id, 'its urlFilter must give true or false');
      if (!allows) return { reason: 'excluded', message: `The plugin ${id} keeps it out of the crawl.`, rule: id };
    } catch (error) {
      plugins?.warn(`${messageOf(error)} The link is not followed.`);
      return { reason: 'plugin', message: messageOf(error), rule: id };
    }
  }
  return undefined;
}
