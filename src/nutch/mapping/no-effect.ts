/** Properties that mean nothing here, and why. A name that ends in `*` stands for all that start so. The first row wins. */
// biome-ignore format: a line for each reads as a table
export const NO_EFFECT: [names: string, reason: string][] = [
  ['http.useHttp11 http.useHttp2', 'Freshet always speaks HTTP/1.1, and reads answers in 1.0 too'],
  ['http.max.delays', "it counts waits for Nutch's own lock on a host, and Freshet queues a URL until its host is free"],
  ['parser.html.impl', 'Freshet has one HTML parser, which forgives bad markup as both of those do'],
  ['db.fetch.retry.max', 'Freshet takes no failing page for gone: it keeps the text, and tries again at growing intervals of up to a day'],
  ['query.host.boost', 'the host is part of the URL field here; query.url.boost weighs both'],
  ['query.phrase.slop', 'nearness has no fixed window here, but fades with distance; query.phrase.boost weighs it'],
  ['query.*', 'site:, lang:, type: and the other fields narrow a search, and add nothing to a score'],
  ['search.response.default.lang', 'a query is analysed by its script, with no guess at its language'],
  ['search.response.default.dedupfield searcher.response.prettyprint', '/search folds by site unless ddf names another field, and does not indent'],
  ['ftp.*', 'Freshet manages its FTP connections itself, under fetch.timeout'],
  ['http.proxy.realm http.agent.host', 'it is for NTLM, which Freshet lacks'],
  ['http.proxy.type', 'Freshet takes every proxy for an HTTP one'],
  ['http.tls.*', 'certificates are checked unless fetch.tls is "unverified" under [sites]'],
  ['http.robots.*', 'Freshet follows RFC 9309: a 4xx for robots.txt allows all, and a 5xx postpones the host'],
  ['http.accept http.accept.charset http.enable.* http.agent.*', 'Freshet sends its own headers; fetch.headers under [sites] adds others'],
  ['http.verbose fetcher.verbose http.log.*', '"freshet explain URL" and the summary of a crawl say what happened to each URL'],
  ['file.*', "Freshet reads a seed's own folder, and never one above it"],
  ['db.signature.*', 'Freshet compares pages by their text, so a changed banner is no change'],
  ['generate.* partition.* crawl.gen.* segment.* fetcher.timelimit.mins', 'there are no rounds or segments; --max-pages limits a seed'],
  ['scoring.depth.*', 'depth is an option of each seed; give --depth, which counts from 0'],
  ['fetcher.*', 'Freshet keeps one queue for each host name, backs off from a failing host by itself, and always parses as it fetches'],
  ['db.* linkdb.* crawldb.* hostdb.* link.* scoring.*', 'Freshet keeps URLs, links and scores up to date as it goes, with no separate jobs to tune'],
  ['solr.* solrindex.* elastic.* exchanges.* indexer.* searcher.*', 'Freshet keeps and tunes an index of its own; "freshet export" feeds another'],
  ['analysis.* lang.* encodingdetector.* mime.*', 'Freshet detects types, charsets and languages, and analyses text, in its own way'],
  ['sitemap.*', 'sitemaps are read as part of every crawl, unless scope.sitemaps is false'],
  ['selenium.* htmlunit.* interactiveselenium.* webdriver.* page.load.delay', 'pages are rendered in Chromium; see fetch.render and fetch.renderTimeout'],
  ['parser.* parse.* tika.* htmlparsefilter.* parsefilter.*', "it tunes Nutch's parsers; extract.content and extract.drop choose the parts of a page here"],
  ['index.* metatags.* headings* urlmeta.* subcollection.* moreIndexingFilter.* anchorIndexingFilter.* extension.* urlfilter.* urlnormalizer.* plugin.*', 'it is for a Java plugin that has no counterpart here; a Freshet plugin can do its work'],
  ['hadoop.* mapred.* mapreduce.* fs.* dfs.* io.* ipc.* yarn.*', 'Freshet does not run on Hadoop'],
];

export function reasonFor(name: string): string | undefined {
  const covers = (entry: string): boolean =>
    entry.endsWith('*') ? name.startsWith(entry.slice(0, -1)) : name === entry;
  return NO_EFFECT.find(([names]) => names.split(' ').some(covers))?.[1];
}
