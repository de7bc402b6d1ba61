import type { Settings } from '../../config/settings.ts';
import type { RobotsRules } from '../../net/robots.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import { folderOf, originOf } from '../../url/scope.ts';
import { isPluginUrl } from '../../url/url-normalizer.ts';
import type { Outlink } from '../frontier/outlink.ts';
import type { Answer } from './answer.ts';

const MAX_SITEMAPS = 1000;

/** Why robots.txt keeps us from a URL, if it does. */
export function robotsRefusal(
  url: string,
  rules: RobotsRules,
  settings: Settings['fetch'],
): Extract<Answer, { kind: 'skipped' }> | undefined {
  const { allowed, rule } = rules.check(url);
  if (!allowed) return { kind: 'skipped', reason: 'robots', message: 'robots.txt forbids it.', rule };
  if (crawlDelayIsTooLong(rules, settings)) {
    const asked = `robots.txt asks for a Crawl-delay of ${rules.crawlDelay} s`;
    const message = `${asked}, so the host is skipped. Raise fetch.maxCrawlDelay (${settings.maxCrawlDelay} s) to crawl it.`;
    return { kind: 'skipped', reason: 'crawl-delay', message, rule: `Crawl-delay: ${rules.crawlDelay}`, keep: true };
  }
  return undefined;
}

export function crawlDelayIsTooLong({ crawlDelay = 0 }: RobotsRules, settings: Settings['fetch']): boolean {
  return crawlDelay > Math.max(settings.maxCrawlDelay, settings.delay ?? 0);
}

function declaredSitemaps(url: string, rules: RobotsRules | undefined): string[] {
  const base = `${originOf(url)}/`;
  return (rules?.sitemaps ?? [])
    .slice(0, MAX_SITEMAPS)
    .flatMap((written) => (URL.canParse(written, base) && normalizeUrl(new URL(written, base).href)) || []);
}

/** The sitemaps to read for a seed or a home page: those that robots.txt names, else the usual places. */
export function sitemapsFor(url: string, rules: RobotsRules | undefined): Outlink[] {
  if (isPluginUrl(url) || !url.startsWith('http')) return [];
  const declared = declaredSitemaps(url, rules);
  const urls = declared.length > 0 ? declared : [`${originOf(url)}/sitemap.xml`, `${folderOf(url)}sitemap.xml`];
  // Some owners name a page for people, which must not be taken for a broken sitemap.
  const isPage = (sitemap: string): boolean => /\.html?$/i.test(sitemap) || sitemap === `${originOf(sitemap)}/`;
  return [...new Set(urls)].map((sitemap) => (isPage(sitemap) ? { url: sitemap } : { url: sitemap, kind: 'sitemap' }));
}

/** Nobody said that this sitemap exists, so its failing is no failure. */
export function isGuessedSitemap(url: string, rules: RobotsRules | undefined): boolean {
  return url.endsWith('/sitemap.xml') && !declaredSitemaps(url, rules).includes(url);
}
