/** The usual prefix of each vocabulary, by its URI less scheme, `www.`, case and last slash. */
const USUAL_PREFIXES: [RegExp, string][] = [
  [/^(?:purl\.org\/rss\/1\.0|purl\.org\/net\/rss1\.1|my\.netscape\.com\/rdf\/simple\/0\.9)$/, ''],
  [/^(?:backend\.userland\.com\/rss|blogs\.law\.harvard\.edu\/tech\/rss)/, ''],
  [/^(?:w3\.org\/2005\/atom|purl\.org\/atom\/ns)$/, 'atom'],
  [/^w3\.org\/1999\/02\/22-rdf-syntax-ns$/, 'rdf'],
  [/^w3\.org\/1999\/xhtml$/, 'xhtml'],
  [/^purl\.org\/dc\/elements\/1\.[01]$/, 'dc'],
  [/^purl\.org\/dc\/terms$/, 'dcterms'],
  [/^purl\.org\/rss\/1\.0\/modules\/content$/, 'content'],
  [/^purl\.org\/rss\/1\.0\/modules\/syndication$/, 'sy'],
  [/^purl\.oclc\.org\/net\/rss_2\.0\/enc$/, 'enc'],
  [/^(?:video\.)?search\.yahoo\.com\/mrss$/, 'media'],
  [/^itunes\.com\/dtds\/podcast-1\.0\.dtd$/, 'itunes'],
  [/^google\.com\/schemas\/play-podcasts\/1\.0$/, 'googleplay'],
  [/^prismstandard\.org\/namespaces\/(?:1\.2\/)?basic/, 'prism'],
  [/^news\.yandex\.ru$/, 'yandex'],
];

export function usualPrefix(uri: string): string | undefined {
  const plain = uri
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/(?:www\.)?|[/#]$/g, '');
  return USUAL_PREFIXES.find(([pattern]) => pattern.test(plain))?.[1];
}
