// Which ids the settings leave in use, and whether those that they name exist.
import { BUILT_IN_IDS } from '../config/built-in-ids.ts';
import { UsageError } from '../config/errors.ts';
import { idPattern } from '../config/plugin-kinds.ts';
import { entriesAt, type PluginSet, type Point } from '../config/plugin-set.ts';
import type { Settings } from '../config/settings.ts';
import type { ProtocolPlugin } from '../net/protocol-plugin.ts';
import type { ResponseFormat } from '../search/response-format.ts';

export const isBuiltIn = (id: string): boolean => Object.hasOwn(BUILT_IN_IDS, id);

export function isChosen(id: string, { include, exclude, indexingOrder }: Settings['plugins']): boolean {
  const matches = (source: string): boolean => idPattern(source).test(id);
  if (id === 'index-anchor' && indexingOrder.length > 0 && !indexingOrder.includes(id)) return false;
  return (include.length === 0 || include.some(matches)) && !exclude.some(matches);
}

function checkNamed(key: string, ids: readonly string[], point: Point, prefix: string, plugins: PluginSet): void {
  const known = [
    ...Object.keys(BUILT_IN_IDS).filter((id) => id.startsWith(prefix)),
    ...entriesAt(point, plugins).map(({ id }) => id),
  ];
  const unknown = ids.find((id) => !known.includes(id) && (isBuiltIn(id) || !plugins.excluded.has(id)));
  if (unknown) throw new UsageError(`plugins.${key} names ${unknown}, which is not among ${known.join(', ')}`);
}

function checkDistinct(what: string, claims: [id: string, name: string][]): void {
  for (const [id, name] of claims) {
    const [first] = claims.find(([, other]) => other === name) ?? [id];
    if (first !== id)
      throw new UsageError(`${first} and ${id} both have the ${what} ${name}; put one in plugins.exclude`);
  }
}

export function checkChoice(plugins: PluginSet): void {
  const { settings, loaded, excluded } = plugins;
  checkNamed('parsers', Object.values(settings.parsers).flat(), 'parser', 'parse-', plugins);
  checkNamed('indexingOrder', settings.indexingOrder, 'indexingFilter', 'index-', plugins);
  const stray = Object.keys(settings.options).find((id) => !excluded.has(id) && !loaded.some((one) => one.id === id));
  if (stray) throw new UsageError(`plugins.options names ${stray}, but no plugin with that id is loaded`);
  const protocols = entriesAt<ProtocolPlugin>('protocol', plugins);
  checkDistinct(
    'scheme',
    protocols.flatMap(({ id, part }) => part.schemes.map((scheme): [string, string] => [id, scheme])),
  );
  const formats = entriesAt<ResponseFormat>('responseFormat', plugins).map(({ id, part }): [string, string] => [
    id,
    part.name,
  ]);
  checkDistinct('format', excluded.has('response-json') ? formats : [['response-json', 'json'], ...formats]);
}
