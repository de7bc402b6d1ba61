import { zonesByMenus } from './menus.ts';
import type { Block, Outline, Zone } from './outline.ts';

export function zonesOf(outline: Outline, headline: Block | undefined, _isArticle: boolean): Zone[] {
  return zonesByMenus(outline, headline).map((zone) => (zone === 'extra' ? 'main' : zone));
}
