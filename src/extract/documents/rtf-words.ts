// What RTF's control words mean for its text.

/** Where a group's text goes. An aside, such as a footnote or a header, follows the body. */
export type Destination =
  'body' | 'aside' | 'nowhere' | 'ignored' | 'fonts' | 'instruction' | 'property' | 'time' | 'object';

const each = <Value>(words: string, value: Value): [string, Value][] => words.split(' ').map((word) => [word, value]);

/** A group that goes `nowhere` may hold others that count; in one that is `ignored`, nothing does. */
export const DESTINATIONS: ReadonlyMap<string, Destination> = new Map([
  ...each<Destination>(
    'colortbl stylesheet pict listtable listoverridetable revtbl nonesttables shprslt sp',
    'ignored',
  ),
  ...each<Destination>('nonshppict filetbl xe tc pntext listtext ftnsep ftnsepc aftnsep aftnsepc', 'ignored'),
  ...each<Destination>('info shpinst do upr', 'nowhere'),
  ...each<Destination>('header headerl headerr headerf footer footerl footerr footerf', 'aside'),
  ...each<Destination>('footnote annotation shptxt dptxbxtext', 'aside'),
  ...each<Destination>('title author subject doccomm keywords', 'property'),
  ...each<Destination>('creatim revtim', 'time'),
  ['fonttbl', 'fonts'],
  ['objdata', 'object'],
  ['fldinst', 'instruction'],
]);

export const CHARACTERS: ReadonlyMap<string, string> = new Map([
  ...each('~ emspace enspace qmspace', ' '),
  ...each('tab nestcell', '\t'),
  ...each('line nestrow column', '\n'),
  ...Object.entries({ _: '-', emdash: '—', endash: '–', bullet: '•', zwnj: '\u200c', zwj: '\u200d' }),
  ...Object.entries({ lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”' }),
]);

/** The code page of each `\fcharset`. */
// biome-ignore format: a table
export const FONT_CODE_PAGES: Readonly<Record<number, number>> = {
  77: 10000, 78: 10001, 79: 10003, 80: 10008, 81: 10002, 89: 10007, 128: 932, 129: 949, 134: 936, 136: 950,
  161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
};
