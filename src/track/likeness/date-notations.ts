/** Any part may be unknown. A quarter or half-year is its last month. */
export interface EditionDate {
  year?: number;
  month?: number;
  day?: number;
}

/** The ways to read bare numbers. Two numbers are year and month, day and month, month and year, or month and day. */
export const ORDERS = ['ymd', 'dmy', 'mdy', 'md'] as const;
export type Order = (typeof ORDERS)[number];
export type Readings = Partial<Record<Order, EditionDate>>;

export const MONTHS = [
  'jan(?:uary)?|янв(?:ар[ьяе])?|[yji]anv(?:ar[yjia]{0,2})?',
  'feb(?:r?ur?ary)?|февр?(?:ал[ьяе])?|fevr?(?:al[yjia]{0,2})?',
  'mar(?:ch)?|мар(?:т[ае]?)?|marta?',
  'apr(?:il)?|апр(?:ел[ьяе])?|aprel[yjia]{0,2}',
  'may|ма[йяе]|ma[ijy]a?',
  'june?|июн[ьяе]?|i[yji]?un[yjia]{0,2}',
  'july?|июл[ьяе]?|i[yji]?ul[yjia]{0,2}',
  'aug(?:ust)?|авг(?:уст[ае]?)?|avgusta?',
  'sep(?:t|tember)?|сент?(?:ябр[ьяе])?|sent[yji]?abr[yjia]{0,2}',
  'oct(?:ober)?|окт(?:ябр[ьяе])?|okt(?:[yji]?abr[yjia]{0,2})?',
  'nov(?:ember)?|ноя(?:б|бр[ьяе])?|no[yji]?abr[yjia]{0,2}',
  'dec(?:ember)?|дек(?:абр[ьяе])?|dek(?:abr[yjia]{0,2})?',
];
const MONTH_NAMES = MONTHS.map((names) => new RegExp(`^(?:${names})$`));
const monthOf = (name: string): number => MONTH_NAMES.findIndex((names) => names.test(name)) + 1;

const ERAS: Record<string, number> = {
  令和: 2018,
  r: 2018,
  reiwa: 2018,
  平成: 1988,
  h: 1988,
  heisei: 1988,
  昭和: 1925,
  民国: 1911,
  民國: 1911,
};
const ORDINALS = [/^(?:1|i$|first|перв)/, /^(?:2|ii$|second|втор)/, /^(?:3|iii|third|трет)/, /^(?:4|iv|fourth|четв)/];
const SEASONS = ['spring|spr|весна|весенн[а-я]+|vesna', 'summer|лето|летн[а-я]+', 'autumn|fall|осень|осенн[а-я]+|osen'];
const ordinalOf = (word: string): number => ORDINALS.findIndex((spellings) => spellings.test(word)) + 1;

const PARTS: Record<string, string> = {
  '<': '(?<![a-zа-я])',
  '>': '(?![a-zа-я])',
  YYYY: '((?:19[5-9]|20[0-4])\\d)',
  MM: '(0[1-9]|1[0-2])',
  DD: '([0-2]\\d|3[01])',
  MONTH: `(${MONTHS.join('|')})`,
  NTH: '([1-4](?:st|nd|rd|th|-?[йе])?|i{1,3}|iv|first|second|third|fourth|(?:перв|втор|трет|четверт)[а-я]{2,3})',
  '~': '[-_./, ]{0,3}',
};

/** A pattern that neither starts nor ends inside a number. `<` and `>` are the edges of a word, `~` a short gap. */
function pattern(source: string): RegExp {
  const whole = source.replace(/YYYY|MONTH|MM|DD|NTH|~|(?<!\?)<|>/g, (part) => PARTS[part]);
  return new RegExp(`(?!(?<=\\d)\\d)(?:${whole})(?!(?<=\\d)\\d)`, 'g');
}

const fullYear = (year: string): number => (year.length > 2 ? +year : +year + (+year > 69 ? 1900 : 2000));
const dated = (year?: string, month?: string | number, day?: string): EditionDate => ({
  ...(year !== undefined && { year: fullYear(year) }),
  ...(month !== undefined && { month: +month }),
  ...(day !== undefined && { day: +day }),
});
const plain = (date: EditionDate): Readings => ({ ymd: date, dmy: date, mdy: date, md: date });
const period = (months: number, year?: string): Readings => plain(dated(year, months));
const inEra = (era: string, year: string): string => String(ERAS[era] + (year === '元' ? 1 : +year));

function three(a: string, b: string, c: string): Readings {
  return { ...(a.length === 2 && c.length <= 2 && { ymd: dated(a, b, c) }), dmy: dated(c, b, a), mdy: dated(c, a, b) };
}

/** Two numbers that are perhaps no date at all. */
export function readingsOfPair(a: string, b: string): Readings {
  return {
    ...(a.length === 2 && { ymd: dated(a, b) }),
    dmy: dated(undefined, b, a),
    ...(b.length === 2 && { mdy: dated(b, a) }),
    md: dated(undefined, a, b),
  };
}

export const isPossible = ({ month = 1, day = 1 }: EditionDate): boolean =>
  month >= 1 && month <= 12 && day >= 1 && day <= 31;

/** The more specific come first, and each takes its match out of the text. They see lower case. */
// biome-ignore format: a line for each notation reads as a table
export const NOTATIONS: readonly [RegExp, (...parts: string[]) => Readings][] = [
  [pattern('(令和|平成|昭和|民[国國]|<reiwa|<heisei)~(\\d{1,3}|元)(?: ?年度?|\\.(\\d\\d?)(?:\\.(\\d\\d?))?)?'), (e, y, m, d) => plain(dated(inEra(e, y), m, d))],
  [pattern('(1[0-2]\\d)年度?'), (y) => plain(dated(inEra('民国', y)))],
  [pattern('YYYY ?年度?'), (y) => plain(dated(y))],
  [pattern('(?:\\d\\d? ?[-–\\x7e〜至] ?)?(\\d\\d?) ?月(?:份|分|期|末|号|度)?(?: ?(\\d\\d?) ?日)?'), (m, d) => plain(dated(undefined, m, d))],
  [pattern('第?前?([1-4]) ?(?:季度?|四半期)'), (q) => period(3 * +q)],
  [pattern('([上中下])旬'), (third) => plain({ day: 10 * ('上中下'.indexOf(third) + 1) })],
  [pattern('([上下])(?:半年|半期|期)'), (half) => period(half === '上' ? 6 : 12)],
  [pattern('YYYY([-_./])(\\d\\d?)\\2(\\d\\d?)(?:[t_ ]\\d\\d[-:.]?\\d\\d(?:[-:.]?\\d\\d)?z?|-[0-2]\\d[0-5]\\d(?:\\d\\d)?(?![-.]\\d))?'), (y, _, m, d) => plain(dated(y, m, d))],
  [pattern('YYYY-MONTH-DD(?!-)'), (y, m, d) => plain(dated(y, monthOf(m), d))],
  [pattern('YYYYMMDD(?:[-_t]?\\d{6}|\\d{4}|\\d\\d)?'), (y, m, d) => plain(dated(y, m, d))],
  [pattern('(\\d\\d?)([-_./ ])(\\d\\d?)\\2YYYY'), (a, _, b, y) => three(a, b, y)],
  [pattern('YYYY[-_]MMDD(?:[-_]MMDD)?'), (y, m, d, m2, d2) => plain(dated(y, m2 ?? m, d2 ?? d))],
  [pattern('(?<!\\d\\.)DD\\.MM ?[-–] ?DD\\.MM(?!\\.\\d)'), (_d, _m, d, m) => plain(dated(undefined, m, d))],
  [pattern('DDDDYYYY'), three],
  [pattern('(?<=[a-z][-_ ]?)([1-9])(\\d\\d)(20[12]\\d)'), three],
  [pattern('(?<!(?<!\\d)\\d\\.)(\\d\\d?)(?:st|nd|rd|th)?[-_. ]?MONTH>[-_. ]?(\\d\\d)(?!~\\d)'), (d, m, y) => plain(dated(y, monthOf(m), d))],
  [pattern('<MONTH>~(\\d\\d?)(?:st|nd|rd|th)?~YYYY'), (m, d, y) => plain(dated(y, monthOf(m), d))],
  [pattern('(?<![a-zа-я]|(?<!\\d)\\d\\.|(?:table|tab|form|таблица|форма).)(\\d\\d?)(?:st|nd|rd|th)?[-_. ]?MONTH>'), (d, m) => plain(dated(undefined, monthOf(m), d))],
  [pattern('<MONTH>[-_.\' ]{0,2}(\\d\\d?)(?:st|nd|rd|th)?'), (m, n) => ({ ...(n.length === 2 && { ymd: dated(n, monthOf(m)) }), md: dated(undefined, monthOf(m), n) })],
  [pattern('<MONTH>|(?<=[a-z]{3})MONTH(?=20\\d\\d)'), (m, glued) => period(monthOf(m ?? glued))],
  [pattern('<NTH~(?:quarter|qtr|q|кв(?:артал[а-я]*)?|kv(?:artal[a-z]?)?)>(?![1-4](?!\\d))(?:[-_]?(\\d\\d)(?![-_.]\\d))?'), (q, y) => period(3 * ordinalOf(q), y)],
  [pattern('<([12]\\d)(?=[a-z]+q[1-4](?!\\d))'), (y) => plain(dated(y))],
  [pattern('(?:(?<![a-z])(\\d\\d))?(?:q|<(?:quarter|qtr|kv|кв)~)([1-4])(?:[-_]?(\\d\\d)(?![-_.]\\d)|YYYY)?'), (y, q, after, full) => period(3 * +q, y ?? after ?? full)],
  [pattern('<(?!ih)NTH~(?:half|h|полугоди[ея]|pg|polugodie|sem|semestr|semester|сем|семестр[а-я]?)>|<h([12])'), (nth, n) => period(6 * ordinalOf(nth ?? n))],
  [pattern('(\\d\\d?)~(?:месяц[а-я]*|мес|mes|months?|m)>(?=~20\\d\\d)'), (m) => period(+m)],
  [pattern(`<(?:${SEASONS.map((names) => `(${names})`).join('|')})>(?:(?=.{0,12}(?:20\\d\\d|\\d\\d-\\d\\d))|(?<=(?:20\\d\\d|\\d\\d-\\d\\d).{0,12}))`), (...seasons) => period(4 + 3 * seasons.findIndex(Boolean))],
  // Of two years, winter is the start of the second. Of one, it may be either end.
  [pattern('<(?:winter|зима|зимн[а-я]+)>(?=~(?:20)?\\d\\d[-–/]\\d\\d)'), () => period(1)],
  [pattern('<(?:winter|зима|зимн[а-я]+)>~YYYY'), (y) => plain(dated(y))],
  [pattern(`<(?:${SEASONS.map((names) => `(${names})`).join('|')})>[-_ '’]{0,2}([12]\\d)(?![-–/.]\\d)`), (...parts) => period(4 + 3 * parts.findIndex(Boolean), parts[SEASONS.length])],
  [pattern('<(?:fy|cy|sy)~(?:20)?(?:\\d\\d[-_/–]?(?:20)?)??(\\d\\d)'), (y) => plain(dated(y))],
  [pattern('(?<!20\\d\\d.{0,40})<(r(?=0?[1-9])|h(?=[1-3]\\d))(\\d\\d??)(?:[-_.]?MM(?:[-_.]?DD)?|\\.(\\d)(?:\\.(\\d\\d?))?)?'), (e, y, m, d, m1, d1) => plain(dated(inEra(e, y), m ?? m1, d ?? d1))],
  [pattern('YYYY[-_/–]?(\\d\\d)'), (y, next) => (+next === (+y + 1) % 100 && +next > 12 ? plain(dated(next)) : plain(dated(y, next)))],
  [pattern('YYYY(?:[-_./]|[-_]?m)(\\d\\d?)(?![-.]\\d)'), (y, m) => plain(dated(y, m))],
  [pattern('(?<!\\d[-_.]|(?:table|tab|form|таблица|форма).?)(?:MM[-_./]?|<(\\d)[-_./])YYYY'), (m, m1, y) => plain(dated(y, m ?? m1))],
  [pattern('(?<!\\d[-_./])(?:(\\d\\d)\\.(\\d\\d)\\.|(\\d\\d?)[-_/](\\d\\d?)[-_/]|(?<!\\d )(\\d\\d?) (\\d\\d?) )(\\d\\d)(?![-_./]\\d)'), (a, b, a1, b1, a2, b2, c) => three(a ?? a1 ?? a2, b ?? b1 ?? b2, c)],
  [pattern('(?<!\\d[-_./])(1[5-9]|2\\d)[-_/](1[6-9]|2\\d|30)(?![-_./]\\d\\d)'), (from, to) => (+to === +from + 1 ? plain(dated(to)) : {})],
  [pattern('(?<!\\d[-_./])(1[5-9]|2\\d)(?=[_ ]?(?:г|года?|god)>)'), (y) => plain(dated(y))],
  [pattern('(?:1[5-8]\\d\\d|19[0-4]\\d)[-_–]YYYY'), (to) => plain(dated(to))],
  [pattern('YYYY-?YYYY'), (from, to) => plain(dated(String(Math.max(+from, +to))))],
  [pattern('YYYY'), (y) => plain(dated(y))],
  // Six digits that would lie in the 1970s or 1980s are a code.
  [pattern('(?!\\d{4}[78]\\d)(\\d\\d)(\\d\\d)(\\d\\d)'), three],
];
