import { rss } from '../../support/feeds.ts';
import { page, site, word, xml } from '../../support/site.ts';

export const advert = (href, title = '') =>
  `<link rel="alternate" type="application/rss+xml" title="${title}" href="${href}">`;
export const json = (value) => ({ type: 'application/json', body: JSON.stringify(value) });

/** Five items that no other feed has, the newest so many days old. */
export function feed(about, { days = 1, name = crypto.randomUUID() } = {}) {
  const items = [0, 1, 2, 3, 4].map((n) => ({
    title: `${Array.isArray(about) ? about[n % about.length] : about} ${word(name + n)}`,
    link: `/${word(name + n)}.html`,
    date: Date.now() - (days + n) * 86_400_000,
  }));
  return xml(rss(items));
}

/** A site whose `post` advertises its `feed`. */
export async function blog(about, options = {}) {
  const s = await site({
    '/post.html': page('Post', 'words', [], advert('/posts.xml')),
    '/posts.xml': feed(about, options),
  });
  return { ...s, post: `${s.url}/post.html`, feed: `${s.url}/posts.xml` };
}

/** Answers as SearXNG does, with whatever `urls` holds by then. */
export const engine = (urls) => site({ '/search': () => json({ results: urls.map((url) => ({ url })) }) });

export const urlsOf = (found) => found.map(({ url }) => url);
