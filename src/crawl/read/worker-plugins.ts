// How plugins reach a worker thread or a child process: as paths, which it loads for itself.
import type { PluginFacts, PluginSet, Point } from '../../config/plugin-set.ts';

const READING_POINTS: readonly Point[] = ['parser', 'indexingFilter', 'urlNormalizer'];

export interface WorkerPlugins extends PluginFacts {
  /** The URL of a module that exports `loadInWorker`. */
  loader: string;
  modules: { id: string; path: string }[];
}

interface Loader {
  loadInWorker(plugins: WorkerPlugins, onCall: PluginSet['onCall']): Promise<PluginSet>;
}

export function forWorkers({ loaded, settings, excluded, schemes, mark }: PluginSet): WorkerPlugins {
  const reading = loaded.filter(({ parts }) => READING_POINTS.some((point) => parts[point]));
  return {
    ...{ settings, excluded, schemes, mark },
    // By way of dist/, because a worker cannot run the TypeScript source.
    loader: new URL('../../../dist/plugins/load.js', import.meta.url).href,
    modules: reading.map(({ id, path }) => ({ id, path })),
  };
}

/** A worker's own plugins, loaded for its first job. It serves one pool, so they never change. */
export class LoadedOnce {
  #set: PluginSet | undefined;

  async get(plugins: WorkerPlugins, onCall: PluginSet['onCall']): Promise<PluginSet> {
    this.#set ??= await ((await import(plugins.loader)) as Loader).loadInWorker(plugins, onCall);
    return { ...this.#set, onCall };
  }
}

/** Memory in which a thread notes whose code it is running. It can be read while the thread hangs, or after it died. */
export type Whereabouts = Int32Array;

export const newWhereabouts = (): Whereabouts => new Int32Array(new SharedArrayBuffer(4));

export function noteCall(where: Whereabouts, { modules }: WorkerPlugins, id: string | undefined): void {
  Atomics.store(where, 0, modules.findIndex((one) => one.id === id) + 1);
}

export function pluginAt(where: Whereabouts, { modules }: WorkerPlugins): string | undefined {
  return modules[Atomics.load(where, 0) - 1]?.id;
}
