const FAMILIES = {
  table: 'xls xlsx xlsm xlsb ods csv tsv',
  data: 'json xml txt dbf dat sav dta yml parquet',
  bundle: 'zip rar 7z gz',
  text: 'doc docx rtf odt',
  print: 'pdf',
  slides: 'ppt pptx odp',
  tarball: 'tar tar.gz tgz tar.xz tar.bz2 tar.zst xz bz2 zst',
  other:
    'exe msi dmg pkg deb rpm apk jar whl iso img bin asc sig md5 sha1 sha256 sha512 jpg jpeg png gif svg mp3 mp4 epub ics kml kmz',
  page: 'html htm shtml xhtml',
};
type Family = keyof typeof FAMILIES;

const FAMILY_OF = new Map(
  Object.entries(FAMILIES).flatMap(([family, endings]) =>
    endings.split(' ').map((ending) => [ending, family as Family] as const),
  ),
);

/** How readily a publisher turns one into the other. */
const KINSHIP: Record<string, number> = {
  'bundle table': 0.88,
  'bundle data': 0.8,
  'data table': 0.7,
  'table text': 0.7,
  'print text': 0.55,
  'bundle text': 0.7,
  'print slides': 0.7,
  'bundle print': 0.5,
  'print table': 0.5,
};

/** A name without its ending, and the ending in lower case if it is that of a known type. */
export function splitEnding(name: string): { stem: string; type: string } {
  const ending = /\.((?:tar\.)?[a-z\d]{2,7})$/i.exec(name)?.[1].toLowerCase() ?? '';
  if (FAMILY_OF.has(ending)) return { stem: name.slice(0, -ending.length - 1), type: ending };
  return { stem: name.replace(/\.(?:php|aspx?|ashx|jsp|do|cgi|action)$/i, ''), type: '' };
}

/** The type that a link's words announce, for an address that shows none. */
export function typeInWords(text: string): string {
  const word = /(?<![a-z])(?:xlsx?|csv|ods|pdf|docx?|zip|excel)(?![a-z])/i.exec(text)?.[0].toLowerCase() ?? '';
  return word === 'excel' ? 'xlsx' : word;
}

export const isFileType = (type: string): boolean => type !== '' && FAMILY_OF.get(type) !== 'page';

export const isRelease = (type: string): boolean =>
  FAMILY_OF.get(type) === 'tarball' || /^(?:exe|msi|dmg|pkg|deb|rpm|apk|jar|whl|iso)$/.test(type);

export function formatInName(stem: string, type: string): string {
  if (FAMILY_OF.get(type) !== 'bundle') return '';
  return /(?<![a-z])(?:csv|xlsx?|excel|txt|xml|pdf)(?![a-z])/i.exec(stem)?.[0].toLowerCase() ?? '';
}

/** For two known types. */
export function typeLikeness(a: string, b: string): number {
  if (a === b) return 1;
  const [first, second] = [FAMILY_OF.get(a), FAMILY_OF.get(b)].sort();
  if (first === second && first !== 'other') return 0.93;
  return KINSHIP[`${first} ${second}`] ?? 0.15;
}
