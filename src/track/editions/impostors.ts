// Tells a file from the notice that a server sends in its place, whatever status and type that claims.
import { decodeUserFile } from '../../extract/user-text.ts';

export interface Specimen {
  name: string;
  format: string;
  size: number;
  /** Its first bytes. */
  head: Uint8Array;
}

/** Text that is longer than this is more than a notice. */
const LONGEST_NOTICE = 2000;
const FEWEST_ROWS = 3;
const MOST_LINKS = 2;
/** Formats that are never plain text. Many an .xls or .doc is. */
const NEVER_TEXT = /\.(?:pdf|xls[xmb]|docx|ods|zip)$/i;
const COMPLAINT =
  /\berror\b|exception|not found|no such file|not exist|denied|forbidden|unauthori[sz]ed|unavailable|expired|invalid|too many requests|rate limit|maintenance|try again|\bsorry\b|please wait|no longer|(?:been|was) (?:moved|removed|deleted)|извините|подождите|файл удал|已删除|已过期|抱歉|请稍|削除され|申し訳|(?:log|sign) ?in\b|captcha|ошибка|не найден|запрещ|недоступ|авториз|错误|錯誤|不存在|未找到|登录|エラー|見つかりません|ログイン/i;
const SHEET = /\.(?:[ct]sv|xls)$/i;
const SENTENCE = /^[^;\t|\n]*(?:\p{L} \p{L}+[.!…]+|[。！])$/u;
const PICTURE = /^(?:\x89PNG|GIF8[79]a|\xff\xd8\xff)/;
const ERROR_FIELD = /^\s*\{(?:[^{[]*,)?\s*"(?:errors?"\s*:(?!\s*(?:null|false|0|""|\[\s*\]))|success"\s*:\s*false)/i;
const MESSAGE_FIELD = /^\s*\{[^[]*"(?:message|msg|detail|status|title)"\s*:/i;
const ERROR_ELEMENT = /^(?:\s|<\?[^>]*>)*<(?:\w+:)?(?:errors?|fault|\w*exception\w*)[\s>]/i;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function isTable(text: string): boolean {
  const lines = text.trim().split(/[\r\n]+/);
  return (
    lines.length > 1 && [/,(?! )/, /;/, /\t/, /\|/].some((mark) => lines.slice(-2).every((line) => mark.test(line)))
  );
}

function isNotice(text: string, format: string): boolean {
  if (format === 'xml') return ERROR_ELEMENT.test(text);
  if (/^\s*[{[]/.test(text)) return ERROR_FIELD.test(text) || (MESSAGE_FIELD.test(text) && COMPLAINT.test(text));
  return !isTable(text) && COMPLAINT.test(text.trim().split('\n', 2).join(' ').slice(0, 200));
}

/** Under a sheet's name, one sentence or a scrap of JSON is a notice whatever its words. */
const isNoSheet = (text: string): boolean => SENTENCE.test(text.trim()) || /^\s*\{\s*"[^[]*\}\s*$/.test(text);

/** Accounting programs export a table of HTML as .xls, and a series may be one of web pages. */
function isHtmlDocument(html: string, name: string, givenName: string): boolean {
  const headings = html.match(/<(?:title|h1)[^>]{0,200}>[^<]{0,200}/gi) ?? [];
  if (headings.some((heading) => COMPLAINT.test(heading)) || /type=["']?password/i.test(html)) return false;
  if (/\.html?$/i.test(name)) return /\.html?$/i.test(givenName) && html.length > LONGEST_NOTICE;
  if (!/\.(?:xls|doc)$/i.test(name) || /<(?:form|script)[\s>]/i.test(html.replace(/<!--\[if.*?endif\]-->/gs, '')))
    return false;
  const isBareTable = count(html, /<tr[\s>]/gi) >= FEWEST_ROWS && count(html, /<a\s/gi) <= MOST_LINKS;
  return isBareTable || /content=["']?(?:Excel\.Sheet|Word\.Document)|<x:ExcelWorkbook>/i.test(html);
}

/** Why it is not the file, if it is not. `givenName` is that of the file that the track was added with. */
export function whyNotTheFile({ name, format, size, head }: Specimen, givenName: string): string | undefined {
  if (size === 0) return 'The answer is empty.';
  const isDocument = SHEET.test(name) || NEVER_TEXT.test(name);
  if (isDocument && PICTURE.test(String.fromCharCode(...head.subarray(0, 8))))
    return 'A picture came in place of the file.';
  if (!['html', 'xml', 'text'].includes(format)) return undefined;
  const text = decodeUserFile(head);
  if (format === 'html') {
    return isHtmlDocument(text, name, givenName) ? undefined : 'A web page came in place of the file.';
  }
  if (size === head.length && text.trim() === '') return 'The answer is empty.';
  const isMessage =
    (size <= LONGEST_NOTICE && (isNotice(text, format) || (SHEET.test(name) && isNoSheet(text)))) ||
    (NEVER_TEXT.test(name) && !isTable(text));
  return isMessage ? 'A message came in place of the file.' : undefined;
}
