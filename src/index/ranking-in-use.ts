import { isUsed } from '../config/plugin-set.ts';
import type { Config, Settings } from '../config/settings.ts';

/** The ranking settings, with no weight for a built-in part that is excluded. */
export function rankingInUse({ settings: { ranking }, plugins }: Config): Settings['ranking'] {
  return {
    ...ranking,
    ...(!isUsed('index-anchor', plugins) && { anchors: 0 }),
    ...(!isUsed('scoring-links', plugins) && { links: 0 }),
    ...(!isUsed('scoring-nearness', plugins) && { nearness: 0 }),
    ...(!isUsed('scoring-freshness', plugins) && { freshness: 0 }),
  };
}
