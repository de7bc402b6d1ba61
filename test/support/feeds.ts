import { installation } from './engine.ts';
import { site, xml } from './site.ts';

const element = (name, value) => (value === undefined ? '' : `<${name}><![CDATA[${value}]]></${name}>`);

/** An item has any of `title`, `link`, `guid`, `text`, `date` and `more`, which is markup. `channel` is markup too. */
export function rss(items, channel = '') {
  const entries = items.map(({ title, link, guid, text, date, more = '' }) => {
    const id = guid === undefined ? '' : `<guid isPermaLink="false">${guid}</guid>`;
    const fields = [element('title', title), element('link', link), element('description', text)];
    return `<item>${fields.join('')}${id}${element('pubDate', date && new Date(date).toUTCString())}${more}</item>`;
  });
  const root = '<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom">';
  return `${root}<channel><title>News</title><link>/</link>${channel}${entries.join('')}</channel></rss>`;
}

/** A site with a feed at `/feed.xml`, and an installation that follows it. */
export async function following(items, { routes = {}, settings = {}, options = {}, channel = '' } = {}) {
  const s = await site(Object.assign(routes, { '/feed.xml': xml(rss(items, channel)) }));
  const f = await installation(settings);
  const url = `${s.url}/feed.xml`;
  const added = await f.feeds.add(url, options);
  /** Puts these items in place of the feed's, and polls it. */
  function publish(others) {
    s.routes['/feed.xml'] = xml(rss(others, channel));
    return f.feeds.poll({ all: true });
  }
  return { s, f, url, added, publish };
}
