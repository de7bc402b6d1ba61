// Counts the spider's requests beside a breadth-first crawl's, on generated sites.
// Usage: npm run build && node bench/track/spider.mjs
import { configFrom } from '../../dist/config/resolve.js';
import { profileOf } from '../../dist/track/likeness/profile.js';
import { hunt } from '../../dist/track/spider/hunt.js';
import { NOW, SITES } from '../../test/track/spider/sites.mjs';

const settings = configFrom({}).settings.track;

async function spider({ pages }, url, text) {
  let requests = 0;
  const read = async (address) => {
    requests++;
    return pages.get(address);
  };
  const budgetLeft = () => settings.budget - requests;
  const { choice } = await hunt(profileOf({ url, text }), { knownPages: [], read, budgetLeft, settings, now: NOW });
  return { requests, found: choice.link?.url };
}

/** It is told which file is right, and stops at the first page that links to it. The sitemap comes after the home page's links. */
function breadthFirst({ home, pages, file }) {
  const queue = new Set([home]);
  let requests = 0;
  for (const url of queue) {
    requests++;
    const { links = [], sitemaps = [], pages: entries = [] } = pages.get(url) ?? {};
    if (links.some((link) => link.url === file)) return requests;
    for (const link of [...links, ...sitemaps, ...entries]) if (pages.has(link.url)) queue.add(link.url);
    queue.add(`${home}sitemap.xml`);
  }
  return 'not found';
}

console.log(
  '| Site | Pages | Spider | Breadth first | Spider, for a file that is not there |\n| --- | --- | --- | --- | --- |',
);
for (const site of SITES) {
  const { requests, found } = await spider(site, site.stale, site.text);
  const absent = await spider(site, `${site.home}docs/water_quality_2019.pdf`);
  const cells = [
    site.name,
    site.pages.size,
    found === site.file ? requests : `missed in ${requests}`,
    breadthFirst(site),
    absent.requests,
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
