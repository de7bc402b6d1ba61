// Reads a conf/ folder's property files, in the order in which Nutch lays them over each other.
import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UsageError } from '../config/errors.ts';
import { type Definition, readDefinitions } from './files/hadoop.ts';
import { linesOf, type Remark } from './files/text.ts';
import { Properties } from './properties.ts';
import { type Version, versionOf } from './version.ts';

export interface NutchSources {
  /** A conf/ folder or a nutch-site.xml. */
  path: string | undefined;
  /** The properties of `--set`. */
  set: readonly { key: string; raw: unknown }[];
  version: Version | undefined;
  env: Record<string, string | undefined>;
}

export interface Conf {
  folder: string | undefined;
  properties: Properties;
  version: Version | undefined;
  remarks: Remark[];
}

export const PLACEHOLDER = 'MY.DOMAIN.NAME';
const [SITE, DEFAULTS, TOOL] = ['nutch-site.xml', 'nutch-default.xml', 'crawl-tool.xml'];
const [ONE_STEP_FILTER, STEPWISE_FILTER] = ['crawl-urlfilter.txt', 'regex-urlfilter.txt'];
/** What 1.2's one-step crawl command changes, for a folder that has lost the file that says so. */
const ONE_STEP = { 'fetcher.server.delay': '1.0', 'db.ignore.internal.links': 'false' };

function locate(path: string): { folder: string; site: string } {
  if (!existsSync(path)) throw new UsageError(`there is no file or folder ${path}`);
  if (!statSync(path).isDirectory()) return { folder: dirname(path), site: path };
  const folder = [path, join(path, 'conf')].find((candidate) =>
    [SITE, DEFAULTS, ONE_STEP_FILTER, STEPWISE_FILTER].some((name) => existsSync(join(candidate, name))),
  );
  if (!folder)
    throw new UsageError(`${path} is a folder with no ${SITE}; name Nutch's conf folder, or the freshet.toml itself`);
  return { folder, site: join(folder, SITE) };
}

/** Whoever left the one-step command's filter as it came, and wrote rules in the other, ran the single steps. */
function ranOneStep(folder: string, remarks: Remark[]): boolean {
  const [oneStep, stepwise] = [ONE_STEP_FILTER, STEPWISE_FILTER].map((name) => {
    const path = join(folder, name);
    return existsSync(path) ? linesOf(path).flatMap(({ text }) => (/^[+-]/.test(text) ? text : [])) : undefined;
  });
  if (!oneStep) return false;
  const isUntouched =
    oneStep.some((rule) => rule[0] === '+') && oneStep.every((rule) => rule[0] === '-' || rule.includes(PLACEHOLDER));
  const hasOwnRules = stepwise?.some((rule) => rule !== '+.' && !oneStep.includes(rule)) || stepwise?.includes('-.');
  if (isUntouched && hasOwnRules) {
    const message = `it still names ${PLACEHOLDER}, so ${STEPWISE_FILTER} is used, as by Nutch's single-step commands`;
    remarks.push({ where: ONE_STEP_FILTER, message });
    return false;
  }
  if (hasOwnRules && stepwise?.join('\n') !== oneStep.join('\n')) {
    const message = `"nutch crawl" reads ${ONE_STEP_FILTER} in its place, and so does Freshet; urlfilter.regex.file chooses`;
    remarks.push({ where: STEPWISE_FILTER, message });
  }
  return true;
}

const given = (values: Record<string, string>, where: string): Definition[] =>
  Object.entries(values).map(([name, value]) => ({ name, value, final: false, where }));

export function readConf({ path, set, version: named, env }: NutchSources): Conf {
  const remarks: Remark[] = [];
  const { folder, site } = path === undefined ? {} : locate(path);
  const read = (file: string | undefined): Definition[] =>
    file && existsSync(file) ? readDefinitions(file, remarks) : [];
  const [stock, own] = [read(folder && join(folder, DEFAULTS)), read(site)];
  const flags = given(Object.fromEntries(set.map(({ key, raw }) => [key, String(raw)])), '--set');

  const evidence = new Properties(env, []);
  evidence.add([...stock, ...own, ...flags], 'stock');
  const version =
    named ??
    versionOf(
      stock.map(({ name }) => name),
      evidence,
      folder,
    );

  const properties = new Properties(env, remarks);
  properties.add(stock, 'stock');
  const namesFilter = [...own, ...flags].some(({ name, value }) => name === 'urlfilter.regex.file' && value.trim());
  if (folder && version !== 'current' && ranOneStep(folder, namesFilter ? [] : remarks)) {
    const usual = { ...(stock.length > 0 && ONE_STEP), 'urlfilter.regex.file': ONE_STEP_FILTER };
    const tool = read(join(folder, TOOL));
    properties.add(tool.length > 0 ? tool : given(usual, '"nutch crawl"'), 'stock');
  }
  properties.add(own, 'own');
  properties.add(flags, 'flag');
  return { folder, properties, version, remarks };
}
