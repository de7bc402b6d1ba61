import { messageOf } from '../config/errors.ts';
import type { PluginSet } from '../config/plugin-set.ts';

/** One search's use of the plugins. One that fails is left out of that search, and named in its result. */
export class PluggedQuery {
  /** As it was typed. */
  readonly text: string;
  readonly plugins: PluginSet;
  readonly #failed = new Set<string>();

  constructor(text: string, plugins: PluginSet) {
    this.text = text;
    this.plugins = plugins;
  }

  /** The causes go to the log alone, since they may hold what visitors should not see. */
  get warnings(): string[] {
    return [...this.#failed].map((id) => `The plugin ${id} failed, and was left out of this search.`);
  }

  attempt<Value>(id: string, work: () => Value): Value | undefined {
    if (this.#failed.has(id)) return undefined;
    try {
      return work();
    } catch (error) {
      this.#failed.add(id);
      this.plugins.warn(messageOf(error));
      return undefined;
    }
  }
}
