// Turns a case into the pages that a tracker would see: one host, with other hosts as folders, and a list item a link.
import { configFrom } from '../../dist/config/resolve.js';
import { linksInContext } from '../../dist/extract/html/link-context.js';
import { choose } from '../../dist/track/likeness/choose.js';
import { afterLock, profileOf } from '../../dist/track/likeness/profile.js';

const { settings } = configFrom({});
const NOW = Date.UTC(2026, 11, 25);
const escaped = (text) => (text ?? '').replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function localUrl(url, page) {
  const { host, pathname, search } = new URL(url);
  const path = `${host === new URL(page).host ? '' : `/${host}`}${pathname}${search}`;
  return new URL(path.replace(/^\/+/, '/').replace(/(https?|ftp)(:|%3A)(\/|%2F)+/gi, ''), 'http://site.test').href;
}

function pageOf(page, links) {
  const items = links.map(({ href, text, context }) => {
    const [link, around] = [`<a href="${escaped(localUrl(href, page))}">${escaped(text)}</a>`, escaped(context)];
    return `<li>${text && context?.includes(text) ? around.replace(escaped(text), () => link) : `${around} ${link}`}`;
  });
  const bytes = Buffer.from(`<!doctype html><title>Downloads</title><ul>${items.join('')}</ul>`);
  const url = localUrl(page, page);
  return {
    url,
    ...linksInContext({ bytes, url, contentType: 'text/html; charset=utf-8', settings: settings.extract }),
  };
}

/** Where the old link's words are known, they are learnt from a page that has only that link. */
export function replay({ stale, staleText, staleContext, page, links }) {
  let profile = profileOf({ url: localUrl(stale, page) });
  if (staleText || staleContext) {
    const before = pageOf(page, [{ href: stale, text: staleText, context: staleContext }]);
    const { link } = choose(profile, before, settings.track, NOW);
    if (link) profile = afterLock(profile, link, before, NOW);
  }
  const fetchable = links.filter(({ href }) => /^(?:https?|ftp):/.test(href));
  const choice = choose(profile, pageOf(page, fetchable), settings.track, NOW);
  return { choice, href: fetchable.find(({ href }) => localUrl(href, page) === choice.link?.url)?.href };
}
