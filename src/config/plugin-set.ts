// The plugins in use. Each folder takes the parts for its own extension points from here, and declares their types.
import type { BuiltInId } from './built-in-ids.ts';
import { FreshetError, messageOf } from './errors.ts';
import type { PluginSettings } from './plugin-kinds.ts';

export const POINTS = [
  'protocol',
  'urlFilter',
  'urlNormalizer',
  'parser',
  'indexingFilter',
  'queryFilter',
  'scoring',
  'schedule',
  'summarizer',
  'responseFormat',
] as const;
export type Point = (typeof POINTS)[number];

export interface LoadedPlugin {
  id: string;
  /** Its module. */
  path: string;
  parts: Partial<Record<Point, unknown>>;
}

/** What is known of the plugins without their code. It can be sent to a worker. */
export interface PluginFacts {
  settings: PluginSettings;
  /** The built-in parts and plugins that are not used. */
  excluded: ReadonlySet<string>;
  /** The URL schemes that plugins add. */
  schemes: readonly string[];
  /** Changes with the plugins' ids, modules and options, and with what is excluded. */
  mark: string;
}

/** Wherever one is optional, none stands for the built-in parts alone. */
export interface PluginSet extends PluginFacts {
  loaded: readonly LoadedPlugin[];
  /** For a failure that has no page or query to be reported with. */
  warn(message: string): void;
  /** Hears whose code is about to run, and nothing once it has, so that a hang can be blamed on it. */
  onCall?: ((id: string | undefined) => void) | undefined;
}

export interface Entry<Part> {
  id: string;
  part: Part;
}

export class PluginError extends FreshetError {
  readonly id: string;

  constructor(id: string, cause: unknown) {
    super(`The plugin ${id} failed: ${messageOf(cause).split('\n')[0].slice(0, 300).replace(/\.$/, '')}.`);
    this.id = id;
  }
}

export const isUsed = (id: BuiltInId, plugins: PluginFacts | undefined): boolean => !plugins?.excluded.has(id);

export function inUse<One extends { id: string }>(
  all: readonly One[],
  plugins: PluginFacts | undefined,
): readonly One[] {
  return plugins ? all.filter(({ id }) => !plugins.excluded.has(id)) : all;
}

/** The plugins' parts for one point, in the order of loading. The loader has checked their shape. */
export function entriesAt<Part>(point: Point, plugins: PluginSet | undefined): Entry<Part>[] {
  return plugins?.loaded.flatMap(({ id, parts }) => (parts[point] ? { id, part: parts[point] as Part } : [])) ?? [];
}

/** Runs a plugin's code that must answer at once. Throws only `PluginError`. */
export function callPlugin<Value>(id: string, plugins: PluginSet | undefined, work: () => Value): Value {
  plugins?.onCall?.(id);
  try {
    const value = work();
    if (!(value instanceof Promise)) return value;
    // Left alone, its rejection would end the process.
    value.catch(() => undefined);
    throw new Error('it gave a promise, where it must answer at once');
  } catch (error) {
    throw new PluginError(id, error);
  } finally {
    plugins?.onCall?.(undefined);
  }
}

/** Throws only `PluginError`. */
export async function awaitPlugin<Value>(
  id: string,
  plugins: PluginSet | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  plugins?.onCall?.(id);
  try {
    return await work();
  } catch (error) {
    throw new PluginError(id, error);
  } finally {
    plugins?.onCall?.(undefined);
  }
}

/** Text from a plugin, as every database can store it. */
export function textFrom(value: unknown, name: string): string {
  if (typeof value !== 'string') throw new Error(`${name} must be a string`);
  return value.replaceAll('\0', ' ').toWellFormed();
}
