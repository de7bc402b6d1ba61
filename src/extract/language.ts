interface Script {
  first: number;
  last: number;
  name: string;
}

/** The languages that each script is used for. The first is the guess when nothing tells them apart. */
const LANGUAGES: Record<string, string[]> = {
  cyrillic: 'ru uk be bg sr mk kk ky mn tg tt ba cv uz os ce sah'.split(' '),
  greek: ['el', 'grc'],
  armenian: ['hy'],
  hebrew: ['he', 'yi'],
  arabic: 'ar fa ur ps ug ku ckb sd'.split(' '),
  devanagari: ['hi', 'mr', 'ne', 'sa'],
  bengali: ['bn', 'as'],
  tamil: ['ta'],
  thai: ['th'],
  georgian: ['ka'],
  hangul: ['ko'],
  kana: ['ja'],
  han: ['zh', 'ja', 'yue'],
};
const ALSO_LATIN = new Set(['sr', 'uz', 'kk', 'ku', 'tt']);
const NOT_LATIN = new Set(Object.values(LANGUAGES).flat());

const SCRIPTS: Script[] = [
  { first: 0xc0, last: 0x24f, name: 'latin' },
  { first: 0x370, last: 0x3ff, name: 'greek' },
  { first: 0x400, last: 0x52f, name: 'cyrillic' },
  { first: 0x530, last: 0x58f, name: 'armenian' },
  { first: 0x590, last: 0x5ff, name: 'hebrew' },
  { first: 0x600, last: 0x6ff, name: 'arabic' },
  { first: 0x900, last: 0x97f, name: 'devanagari' },
  { first: 0x980, last: 0x9ff, name: 'bengali' },
  { first: 0xb80, last: 0xbff, name: 'tamil' },
  { first: 0xe00, last: 0xe7f, name: 'thai' },
  { first: 0x10a0, last: 0x10ff, name: 'georgian' },
  { first: 0x3041, last: 0x30fa, name: 'kana' },
  { first: 0x3400, last: 0x9fff, name: 'han' },
  { first: 0xac00, last: 0xd7af, name: 'hangul' },
];

/** Letters that give a language away among those of its script. */
const TELLTALES: Record<string, [string, RegExp][]> = {
  cyrillic: [
    ['kk', /[әғқңұ]/g],
    ['be', /ў/g],
    ['uk', /[іїєґ]/g],
    ['mk', /[ѓќѕ]/g],
    ['sr', /[ђћџљњј]/g],
    ['ru', /[ыэё]/g],
    ['bg', /ъ[^еёюя\s]/g],
  ],
  arabic: [
    ['ur', /[ٹڈڑںے]/g],
    ['fa', /[پچژگکی]/g],
  ],
};

const COMMON_WORDS = {
  en: 'the and of to is that for with are this it be you not from was have which by or',
  de: 'der die und das ist nicht mit den von zu ein eine auf für sich dem werden auch wird sie',
  fr: 'le la les et des est une pour dans que qui du pas sur au avec ce sont il de un',
  es: 'el la los las y que es una por para con del se como más su al pero está de un en',
  pt: 'os que não uma para com do da em é dos das ao mais como são você um se de',
  it: 'il che di è per non una con del della sono gli le nel anche più si un la dei',
  nl: 'het een van en is dat niet op voor met zijn te ook aan wordt naar de je',
  sv: 'och att det är som för på med inte av till den har ett om en jag',
  da: 'og at det er som for på med ikke af til den har et en jeg efter',
  no: 'og å det er som for på med ikke av til den har et en jeg etter',
  fi: 'ja on ei että se oli ovat myös mutta kun tai joka kuin sen tämä',
  pl: 'się nie na jest że do w z jak przez dla oraz od są lub',
  cs: 'se na je že v pro jako jsou nebo ale od také který při být',
  ro: 'și în este cu să pentru nu care din pe sunt mai sau la de',
  hu: 'az és hogy nem egy van meg is vagy csak mint már ez volt',
  tr: 've bir bu için ile olarak çok daha olan gibi veya değil ama',
  id: 'yang dan untuk dengan ini dari tidak dalam pada adalah akan itu di',
  vi: 'và của là các có được trong không cho những một với này',
};

const LANGUAGES_BY_WORD = new Map<string, string[]>();
for (const [language, words] of Object.entries(COMMON_WORDS)) {
  for (const word of words.split(' ')) LANGUAGES_BY_WORD.set(word, [...(LANGUAGES_BY_WORD.get(word) ?? []), language]);
}

const SAMPLE = 1500;

const LONG = 20 * SAMPLE;
const [STRETCHES, STRETCH] = [40, 150];

/** The start, middle and end of a text. A book opens and ends in licences and listings, so it is sampled all over. */
function sampleOf(text: string): string {
  if (text.length <= SAMPLE) return text;
  if (text.length > LONG) {
    const starts = Array.from({ length: STRETCHES }, (_, n) => Math.floor((n * text.length) / STRETCHES));
    return starts.map((start) => text.slice(start, start + STRETCH)).join(' ');
  }
  const [part, middle] = [SAMPLE / 3, text.length >> 1];
  return `${text.slice(0, part)} ${text.slice(middle, middle + part)} ${text.slice(-part)}`;
}

/** The script that most of the text is in, and how many letters' worth there is of it. */
function mainScript(text: string): { script: string; letters: number; share: number } {
  const counts = new Map<string, number>();
  let ascii = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < 0x80) {
      if ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) ascii++;
      continue;
    }
    const name = SCRIPTS.find(({ first, last }) => code >= first && code <= last)?.name;
    // An East Asian character says about as much as three letters.
    if (name) counts.set(name, (counts.get(name) ?? 0) + (code > 0x3000 ? 3 : 1));
  }
  const latin = ascii + (counts.get('latin') ?? 0);
  const [han, kana] = [counts.get('han') ?? 0, counts.get('kana') ?? 0];
  counts.delete('latin');
  counts.delete('han');
  counts.delete('kana');
  counts.set(kana * 10 > han ? 'kana' : 'han', han + kana);
  const [script, letters] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  const share = letters / (letters + latin || 1);
  // Commands and names in Latin letters fill pages of every language, so they count for less.
  return share >= 1 / 3 ? { script, letters, share } : { script: 'latin', letters: latin, share: 1 - share };
}

function byCommonWords(text: string, needed: number): string | undefined {
  const counts = new Map<string, number>();
  for (const word of text.toLowerCase().match(/[a-z\u00df-\u024f\u1e00-\u1eff]+/g) ?? []) {
    for (const language of LANGUAGES_BY_WORD.get(word) ?? []) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const [best, second] = [...counts].sort((a, b) => b[1] - a[1]);
  return best && best[1] >= needed && best[1] !== second?.[1] ? best[0] : undefined;
}

function byTelltales(text: string, script: string): string | undefined {
  const telltale = TELLTALES[script]?.find(([, letters]) => (text.match(letters)?.length ?? 0) > text.length / 300);
  return telltale?.[0] ?? LANGUAGES[script]?.[0];
}

const OLD_CODES: Record<string, string> = { iw: 'he', in: 'id', jp: 'ja', cn: 'zh', ua: 'uk' };

function primarySubtag(tag: string): string | undefined {
  const code = /^\s*([a-z]{2,3})(?![a-z])/i.exec(tag)?.[1]?.toLowerCase();
  if (code === undefined || ['und', 'mul', 'zxx'].includes(code)) return undefined;
  return code.length === 3 ? new Intl.Locale(code).language : (OLD_CODES[code] ?? code);
}

/** The declared language, unless the script plainly contradicts it; else a guess by script and common words. */
export function languageOf(text: string, declared?: string): string | undefined {
  const claimed = primarySubtag(declared ?? '');
  const sample = sampleOf(text);
  const { script, letters, share } = mainScript(sample);
  if (script === 'latin') {
    if (claimed === undefined) return byCommonWords(sample, 2);
    const contradicted = NOT_LATIN.has(claimed) && !ALSO_LATIN.has(claimed) && share > 0.99 && letters > 200;
    return (contradicted ? byCommonWords(sample, 8) : undefined) ?? claimed;
  }
  if (claimed !== undefined) {
    // A long text without any kana is not Japanese.
    const fits = LANGUAGES[script]?.includes(claimed) && !(script === 'han' && claimed === 'ja' && letters > 600);
    if (fits || letters < 12 || share < 0.5) return claimed;
  }
  return byTelltales(sample, script);
}
