import { BUILT_IN_IDS } from '../config/built-in-ids.ts';
import type { PluginSet, Point } from '../config/plugin-set.ts';
import { indexingFilters } from '../crawl/read/indexing-filter.ts';
import { isBuiltIn } from './choice.ts';

export interface PluginReport {
  id: string;
  used: boolean;
  /** The extension points that it fills. Unknown for a plugin that is excluded. */
  points: Point[];
  /** A plugin's module. */
  path?: string;
  /** What a built-in part does. */
  description?: string;
}

const POINT_BY_PREFIX: Record<string, Point> = {
  protocol: 'protocol',
  urlfilter: 'urlFilter',
  urlnormalizer: 'urlNormalizer',
  parse: 'parser',
  index: 'indexingFilter',
  query: 'queryFilter',
  scoring: 'scoring',
  schedule: 'schedule',
  summary: 'summarizer',
  response: 'responseFormat',
};

/** The built-in parts, the plugins in the order of loading, and those that are excluded. */
export function reportPlugins(plugins: PluginSet | undefined): PluginReport[] {
  const { loaded = [], excluded = new Set<string>() } = plugins ?? {};
  const ordered = new Set(indexingFilters(plugins).map(({ id }) => id));
  return [
    ...Object.entries(BUILT_IN_IDS).map(([id, description]) => {
      return { id, used: !excluded.has(id), points: [POINT_BY_PREFIX[id.split('-')[0]]], description };
    }),
    ...loaded.map(({ id, path, parts }) => {
      const points = (Object.keys(parts) as Point[]).filter((point) => point !== 'indexingFilter' || ordered.has(id));
      return { id, used: points.length > 0, points, path };
    }),
    ...[...excluded].filter((id) => !isBuiltIn(id)).map((id) => ({ id, used: false, points: [] })),
  ];
}
