import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { openEngine } from '../../src/freshet.ts';
import { translateNutch } from '../../src/nutch/translate.ts';
import { scratch } from '../support/scratch.ts';

type Values = Record<string, string | number | boolean>;
type Files = Record<string, string | Uint8Array>;
interface Options {
  set?: string[];
  version?: '1.2' | 'current';
  env?: Record<string, string>;
}

export const property = (name: string, value: unknown, more = ''): string =>
  `<property><name>${name}</name><value>${value}</value>${more}</property>`;

/** A line for each property, from line 2. */
export const configuration = (values: Values, more = ''): string =>
  `<configuration>\n${Object.entries(values)
    .map(([name, value]) => `${property(name, value)}\n`)
    .join('')}${more}</configuration>\n`;

export const normalizer = (...rules: [pattern: string, substitution: string][]): string =>
  `<regex-normalize>\n${rules.map(([from, to]) => `<regex><pattern>${from}</pattern><substitution>${to}</substitution></regex>\n`).join('')}</regex-normalize>`;

/** The settings of a conf folder with these properties and further files. */
export function confWith(values: Values, files: Files = {}, { set, version, env = {} }: Options = {}) {
  const folder = scratch({ 'nutch-site.xml': configuration(values), ...files });
  return loadConfig({
    file: folder,
    env,
    set,
    flags: [{ key: 'data', raw: join(folder, 'data'), origin: '--data' }],
    translate: async (path, given) => translateNutch({ path, set: given, version, env }),
  });
}

/** An installation under such a folder. */
export async function nutchEngine(...given: Parameters<typeof confWith>) {
  const engine = await openEngine(await confWith(...given), { create: true });
  onTestFinished(() => engine.close());
  const paths = async (query: string) =>
    (await engine.search(query, { limit: 100 })).hits.map(({ url }) => new URL(url).pathname).sort();
  return { ...engine, paths };
}

/** The pages that a site was asked for, in order. */
export const pagesAsked = (site: { log: { url: string }[] }): string[] =>
  site.log.map(({ url }) => url).filter((url) => !/robots|sitemap/.test(url));
