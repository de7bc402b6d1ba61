import type { PlacedLink } from '../../extract/html/link-context.ts';
import { readableUrl } from '../../url/escapes.ts';
import type { EditionDate } from './date-notations.ts';
import { formatInName, isFileType, isRelease, splitEnding, typeInWords } from './file-type.ts';
import { type Label, readLabel } from './label.ts';
import { withoutFolderKeys, withoutRandomSuffix } from './random-keys.ts';
import { signatureOf, type Words, wordsOf } from './words.ts';

export const DATED_FIELDS = ['name', 'text', 'row', 'heading', 'folder'] as const;
export type DatedField = (typeof DATED_FIELDS)[number];

/** A link, taken apart. */
export interface Traits extends Record<DatedField | 'column', Label> {
  link: PlacedLink;
  /** An ending, or empty. */
  type: string;
  /** What its name says that a bundle holds, or empty. */
  format: string;
  /** It has a file's type, or the address of a download script. */
  isDownload: boolean;
  /** What the page calls it, numbers too: its text, or its row if the text is only "Download" or a date. */
  title: Words;
  titleFrom: 'text' | 'row';
  /** Filled in by `settleDates`, which needs the whole page. */
  dates: Partial<Record<DatedField, EditionDate>>;
  /** The name's date if day and month could as well be the other way round. */
  otherDate?: EditionDate;
}

/** Folders that any site may keep any file in. */
const STORAGE = wordsOf(`upload uploads media content contents assets static storage sites default wp dam system public
  documents document docs data images img library iblock medialibrary resources common shared www tmp cache
  archive archives arhiv old history atoms app att dist pub docs publications government user userfiles portals images s3fs fileadmin`);
const DOWNLOAD = /download|attach|(?<![a-z])(?:get|dl|files?|export|media|blob)(?![a-z])|getfile|fileid|file_?down/i;
const DOWNLOAD_WORD = /download(?!s)|скачать|点击下载|^下载$|ダウンロード(?:[(（]|$)/i;
const PASSING_PARAMETER =
  /^(?:v|ver|version.*|rev|t|ts|time.*|_|sig.*|token|hash|expires|key|sfvrsn|la|x-amz-.*|utm_.*|.*id)$/i;
const COPY_NUMBER = /[ _]?\((\d{1,2})\)$|(?<=\D[-_ ]20\d{6}|20\d\d-\d\d-\d\d|\.20\d\d|\D\d{5})[-_](\d)$|_0$/;

/** The file's name may be in the query, or before a last segment that is a key or `download`. */
function splitAddress(address: string): { folder: string; stem: string; type: string } {
  const url = URL.parse(address);
  const segments = readableUrl(url?.pathname ?? '')
    .split('/')
    .filter(Boolean);
  const parameters = [...(url?.searchParams ?? [])];
  const isFileName = (name: string): boolean => isFileType(splitEnding(name).type);
  const inQuery = parameters.find(([, value]) => isFileName(value))?.[1];
  if (inQuery && !segments.some(isFileName)) segments.push(...inQuery.split('/'));
  const named = segments.findLastIndex(isFileName);
  const isVerb =
    segments.length > 1 && /^(?:download|file|view|get|open|index\.\w+)$/i.test(segments[segments.length - 1]);
  const at = named >= 0 ? named : segments.length - (isVerb ? 2 : 1);
  const { stem, type } = splitEnding(segments[at] ?? '');
  const folder = segments.slice(0, Math.max(at, 0)).join('/');
  if (named >= 0) return { folder, stem, type };
  const telling = parameters
    .filter(([key, value]) => !PASSING_PARAMETER.test(key) || (key === 'id' && /^[a-z_]{3,}\d?$/i.test(value)))
    .map(([, value]) => value);
  // A script hands out many files, so its name is none of theirs.
  const isScript = parameters.length > 0 && (stem !== segments[at] || DOWNLOAD.test(stem));
  return { folder, stem: [isScript ? '' : stem, ...telling].join(' '), type: type || typeInWords(telling.join(' ')) };
}

export function looksLikeDownload({ url, text }: PlacedLink): boolean {
  const { type } = splitAddress(url);
  return type
    ? isFileType(type)
    : typeInWords(text) !== '' || DOWNLOAD.test(url.replace(/^\w+:\/\/[^/]*/, '')) || DOWNLOAD_WORD.test(text);
}

/** In a program's name `5.1` and `2024b` are versions. Elsewhere they may be a table and a language. */
const withMarkedVersion = (stem: string): string =>
  stem
    .replace(/(?<=\d\.\d+)p(?=\d)/, '.')
    .replace(/(?<=^\D+)(?<![-_]v)(?:\d\d\.\d\d\.\d\d|\d+\.\d+)(?![._]?\d|.*\d\.\d)/, '-v$&')
    .replace(/(?<=20\d\d)[a-z]$/, (letter) => `-v${Number.parseInt(letter, 36)}`);

const REMEMBERED_LABELS = 2000;
const labels = new Map<string, Label>();

/** Links repeat each other's words, and a page is read once to choose and once more to learn from the choice. */
function labelOf(whole: string): Label {
  const text = whole.slice(0, 300);
  if (labels.size === REMEMBERED_LABELS) labels.clear();
  const label = labels.get(text) ?? readLabel(text);
  labels.set(text, label);
  return label;
}

export function traitsOf(link: PlacedLink): Traits {
  const { folder, stem, type } = splitAddress(link.url);
  const copy = COPY_NUMBER.exec(stem);
  const own = withoutRandomSuffix(copy ? stem.slice(0, copy.index) : stem);
  const name = labelOf(isRelease(type) ? withMarkedVersion(own) : own);
  const repeatsName = splitEnding(link.text).stem.toLowerCase() === stem.toLowerCase();
  const [text, row] = [repeatsName ? name : labelOf(link.text), labelOf(link.row)];
  const path = labelOf(withoutFolderKeys(folder));
  const titleFrom = text.words.size > 0 ? 'text' : 'row';
  const { words, numbers, inner } = titleFrom === 'text' ? text : row;
  const counted = words.size > 0 && (titleFrom === 'text' || words.size <= 4) ? [...inner, ...numbers].join('.') : '';
  return {
    link,
    name: copy ? { ...name, revision: Number(copy[1] ?? copy[2] ?? 0) + 1 } : name,
    text,
    row,
    column: labelOf(link.column),
    heading: labelOf(link.heading),
    folder: { ...path, words: new Map([...path.words].filter(([key]) => !STORAGE.has(key))) },
    type: type || typeInWords(link.text),
    format: formatInName(stem, type),
    isDownload: looksLikeDownload(link),
    title: counted ? new Map([...words, [`=${counted}`, counted]]) : words,
    titleFrom,
    dates: {},
  };
}

export const isDated = ({ readings }: Label): boolean => Object.keys(readings).length > 0;

const ARCHIVE =
  /(?<![a-zа-я])(?:archived?|archives|ar[ck]?hiv|old|previous|past|архив[а-я]*|прошл[а-я]+)(?![a-zа-я])|历史|往期|归档|過去|バックナンバー|アーカイブ/i;

/** Whether these words or this path say that what lies there is no longer current. */
export const saysArchive = (text: string): boolean => ARCHIVE.test(text);

/** Links with one key differ only in their edition, as far as their own words show. */
export function seriesKey({ name, title, type, format, folder, column }: Traits): string {
  const numbers = [...name.inner, ...(isDated(name) ? name.numbers : [])].map(Number).join('.');
  const words = new Map([...title].filter(([key]) => !key.startsWith('=') || !name.numbers.length));
  return [
    signatureOf(name.words),
    numbers,
    signatureOf(words),
    signatureOf(folder.words),
    column.joined,
    type + format,
    name.isSpan,
  ].join('|');
}
