// Loads the plugins' modules: all of them in the main thread, and in a worker those that it is told of.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { BUILT_IN_IDS } from '../config/built-in-ids.ts';
import { messageOf, UsageError } from '../config/errors.ts';
import { isTable } from '../config/plugin-kinds.ts';
import type { LoadedPlugin, PluginSet } from '../config/plugin-set.ts';
import type { Settings } from '../config/settings.ts';
import { digest } from '../crawl/digest.ts';
import type { WorkerPlugins } from '../crawl/read/worker-plugins.ts';
import type { ProtocolPlugin } from '../net/protocol-plugin.ts';
import { checkChoice, isBuiltIn, isChosen } from './choice.ts';
import { locatePlugins } from './locate.ts';
import type { Plugin } from './plugin.ts';
import { checkedParts, pluginIn } from './shape.ts';

const MAX_WARNINGS = 100;

async function loading<Value>(path: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw new UsageError(`cannot load the plugin ${path}: ${messageOf(error).split('\n')[0]}`);
  }
}

const importPlugin = (path: string): Promise<Plugin> =>
  loading(path, async () => pluginIn((await import(pathToFileURL(path).href)).default));

function setUp(plugin: Plugin, path: string, { options }: Settings['plugins']): Promise<LoadedPlugin> {
  return loading(path, async () => {
    const { id, setup, ...own } = plugin;
    const given = Object.hasOwn(options, id) ? options[id] : undefined;
    if (given && !setup) throw new Error(`it takes no options; remove plugins.options.${id}`);
    const made = setup ? await setup.call(plugin, structuredClone(given ?? {})) : {};
    if (!isTable(made)) throw new Error('its setup must give an object of extension points');
    return { id, path, parts: checkedParts({ ...own, ...made }) };
  });
}

/** A plugin that fails for one link may fail for a million. */
function sparing(warn: (message: string) => void): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (said.has(message) || said.size === MAX_WARNINGS) return;
    said.add(message);
    warn(message);
  };
}

/** Throws a `UsageError` of one line. An excluded plugin is imported for its id, and not set up. */
export async function loadPlugins(settings: Settings['plugins'], warn: (message: string) => void): Promise<PluginSet> {
  const excluded = new Set(Object.keys(BUILT_IN_IDS).filter((id) => !isChosen(id, settings)));
  const paths = new Map<string, string>();
  const loaded: LoadedPlugin[] = [];
  for (const path of locatePlugins(settings)) {
    const plugin = await importPlugin(path);
    const other = isBuiltIn(plugin.id) ? 'a built-in part' : paths.get(plugin.id);
    if (other) throw new UsageError(`the plugin ${path} has the id ${plugin.id}, as ${other} has; give it another`);
    paths.set(plugin.id, path);
    if (isChosen(plugin.id, settings)) loaded.push(await setUp(plugin, path, settings));
    else excluded.add(plugin.id);
  }
  const schemes = loaded.flatMap(({ parts }) => (parts.protocol as ProtocolPlugin | undefined)?.schemes ?? []);
  const mark = digest(
    JSON.stringify([[...excluded].filter(isBuiltIn), settings.options, settings.parsers, settings.indexingOrder]),
    ...loaded.map(({ path }) => readFileSync(path, 'utf8')),
  );
  const plugins = { settings, excluded, schemes, mark, loaded, warn: sparing(warn) };
  checkChoice(plugins);
  return plugins;
}

/** @public A worker imports this by its path. */
export async function loadInWorker(
  { modules, ...facts }: WorkerPlugins,
  onCall: PluginSet['onCall'],
): Promise<PluginSet> {
  const loaded: LoadedPlugin[] = [];
  for (const { id, path } of modules) {
    onCall?.(id);
    loaded.push(await setUp(await importPlugin(path), path, facts.settings));
  }
  onCall?.(undefined);
  return { ...facts, loaded, warn: (message) => process.emitWarning(message) };
}
