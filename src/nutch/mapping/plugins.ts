// Java's plugins cannot run here, so each is mapped to the part of Freshet that does its work.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { BUILT_IN_IDS, type BuiltInId } from '../../config/built-in-ids.ts';
import { placeOf } from '../files/text.ts';
import { childOf, childrenOf, readXml, straysIn } from '../files/xml.ts';
import { EXCLUDES, INCLUDES, idsIn, isEnabled, matches, patternOf } from './plugin-choice.ts';
import { ALWAYS, BROWSERS, BY_FILE, COUNTERPARTS, pluginOfClass } from './plugin-ids.ts';
import type { Mapping, Translation } from './translation.ts';

const [FOLDERS, ORDER, PARSERS] = ['plugin.folders', 'indexingfilter.order', 'parse.plugin.file'];
/** What stands for the unset `plugin.includes`, when `plugin.excludes` alone is given. */
const USUAL =
  /^(?:protocol-(?:http|ftp|file)|parse-(?:html|text|js|tika)|index-anchor|scoring-opic|query-site|summary-basic)$/;

const counterpartsOf = (id: string): BuiltInId[] => (Object.hasOwn(COUNTERPARTS, id) ? COUNTERPARTS[id] : []);

/** The ES modules among the plugins in `plugin.folders`. */
function modulesIn(t: Translation): string[] {
  const folders = t.text(FOLDERS)?.split(',') ?? [];
  const isModule = (path: string): boolean =>
    /\.m?js$/.test(path) || ['package.json', 'index.js', 'index.mjs'].some((file) => existsSync(join(path, file)));
  return [
    ...new Set(folders.flatMap((folder) => [t.home, t.folder ?? t.home].map((base) => resolve(base, folder.trim())))),
  ]
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) =>
      readdirSync(folder)
        .sort()
        .map((name) => join(folder, name)),
    )
    .filter(isModule);
}

function switchedOff(t: Translation): string[] {
  const javaIds = Object.keys(COUNTERPARTS);
  const provided = new Set(javaIds.filter((id) => isEnabled(t, id) ?? USUAL.test(id)).flatMap(counterpartsOf));
  // Nutch has had no search since 1.2, so leaving those plugins out says nothing.
  const isChosen = (id: string): boolean => t.version === '1.2' || !/^(?:query|summary)-/.test(id);
  const lacking = javaIds.flatMap(counterpartsOf).filter((id) => !provided.has(id) && isChosen(id));
  const order = t.text(ORDER)?.split(' ');
  const isUnordered = order && !order.some((name) => (pluginOfClass(name) ?? name) === 'index-anchor');
  const named = javaIds.filter((id) => id in BUILT_IN_IDS && matches(t, EXCLUDES, id));
  return [...new Set([...lacking, ...named, ...(isUnordered ? ['index-anchor'] : [])])];
}

function choice(t: Translation): void {
  const from = [INCLUDES, EXCLUDES];
  const modules = modulesIn(t);
  const [included, excluded] = from.map((name) => (modules.length > 0 ? patternOf(t, name) : undefined));
  if (modules.length > 0) t.set('plugins.load', modules, FOLDERS);
  if (included) t.set('plugins.include', [Object.keys(BUILT_IN_IDS).join('|'), included], INCLUDES);
  if (![...from, ORDER].some((name) => t.text(name))) return;
  t.set('plugins.exclude', [...switchedOff(t), ...(excluded ? [excluded] : [])], [...from, ORDER]);
  t.set('extract.scriptLinks', isEnabled(t, 'parse-js'), from);
  if (isEnabled(t, 'protocol-httpclient')) t.set('fetch.keepCookies', true, INCLUDES);
  const named = idsIn(t, INCLUDES).filter((id) => isEnabled(t, id));
  if (named.some((id) => BROWSERS.includes(id))) t.set('fetch.render', true, INCLUDES);

  const loaded = modules.map((path) => basename(path).replace(/\.m?js$/, ''));
  const isKnown = (id: string): boolean =>
    counterpartsOf(id).length > 0 || BY_FILE.test(id) || [...ALWAYS, ...loaded].includes(id);
  const unknown = t.isOwn(INCLUDES) ? named.filter((id) => !isKnown(id) && !id.startsWith('lib-')) : [];
  if (unknown.length > 0) t.remark(INCLUDES, `names Java plugins that have no counterpart here: ${unknown.join(', ')}`);
  const wanted =
    t.version === '1.2'
      ? ['index-basic', 'query-basic', 'query-url', 'response-json', 'response-xml']
      : ['index-basic'];
  const kept = wanted.filter((id) => isEnabled(t, id) === false);
  if (kept.length > 0)
    t.remark(t.either(EXCLUDES, INCLUDES), `leaves out ${kept.join(', ')}, whose work Freshet always does`);
}

function indexingOrder(t: Translation): void {
  const ids = t
    .text(ORDER)
    ?.split(' ')
    .flatMap((name) => {
      const id = pluginOfClass(name) ?? name;
      if (ALWAYS.includes(id)) return [];
      if (id === 'index-anchor' ? isEnabled(t, id) !== false : !name.includes('.')) return id;
      t.remark(ORDER, `names ${name}, which is not enabled or has no counterpart here`);
      return [];
    });
  t.set('plugins.indexingOrder', ids, ORDER);
}

function parserMap(t: Translation): void {
  const path = t.file(PARSERS, 'parse-plugins.xml');
  if (!path) return;
  const root = readXml(path, 'parse-plugins');
  t.remarks.push(...straysIn(root, path, 'mimeType', 'aliases'));
  const aliases = new Map(
    childOf(root, 'aliases')?.children.map(({ attributes }) => [attributes.name, attributes['extension-id']]),
  );
  const off = switchedOff(t);
  const map = childrenOf(root, 'mimeType').flatMap((mimeType) => {
    t.remarks.push(...straysIn(mimeType, path, 'plugin'));
    const enabled = childrenOf(mimeType, 'plugin').flatMap(({ attributes: { id = '' }, line }) => {
      if (!(isEnabled(t, id) ?? !/^parse-(?:ext|swf)$/.test(id))) return [];
      const known = [id, pluginOfClass(aliases.get(id) ?? '') ?? ''].find((one) => counterpartsOf(one).length > 0);
      if (known || modulesIn(t).some((module) => basename(module).replace(/\.m?js$/, '') === id)) return known ?? id;
      t.remarks.push({
        where: placeOf(path, line),
        message: `the parser ${id} has no counterpart here, and is passed over`,
      });
      return [];
    });
    // Tika takes any type by its content, as Freshet does for a type that is not listed.
    const beforeTika = enabled.slice(0, enabled.includes('parse-tika') ? enabled.indexOf('parse-tika') : undefined);
    const ids = [...new Set(beforeTika.map((id) => counterpartsOf(id)[0] ?? id))].filter((id) => !off.includes(id));
    return ids.length > 0 ? [[mimeType.attributes.name?.trim() ?? '', ids]] : [];
  });
  t.set('plugins.parsers', Object.fromEntries(map), t.isOwn(PARSERS) ? PARSERS : basename(path));
}

export const PLUGINS: Mapping[] = [
  {
    names: [INCLUDES, EXCLUDES, FOLDERS],
    becomes:
      '`plugins.exclude`, by [the table of plugins](#plugins); `plugins.load` for the ES modules in those folders',
    otherwise: 'it holds no ES module, and Java plugins cannot run here',
    apply: choice,
  },
  { names: [ORDER], becomes: '`plugins.indexingOrder`', apply: indexingOrder },
  { names: [PARSERS], becomes: '`plugins.parsers`', otherwise: 'there is no such file', apply: parserMap },
];
