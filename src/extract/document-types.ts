// The kinds of document, and how each shows in its first bytes. It loads no parser.

/** Documents of one family share their first bytes, and only opening them tells them apart. */
type Family = 'pdf' | 'rtf' | 'zip' | 'ole' | 'gzip' | 'csv' | 'office-xml';

export interface DocumentType {
  /** The short name. */
  name: string;
  family: Family;
  mediaType: string;
}

const OOXML = 'application/vnd.openxmlformats-officedocument';
const ODF = 'application/vnd.oasis.opendocument';

/** The family, the endings with the short name first, and the media types with the proper one first. */
const TABLE: [Family, string, string][] = [
  ['pdf', 'pdf', 'application/pdf application/x-pdf application/acrobat text/pdf'],
  ['rtf', 'rtf', 'application/rtf application/x-rtf text/rtf text/richtext'],
  ['zip', 'zip', 'application/zip application/x-zip application/x-zip-compressed'],
  ['zip', 'docx docm dotx dotm', `${OOXML}.wordprocessingml.document`],
  ['zip', 'xlsx xlsm xltx xltm xlsb', `${OOXML}.spreadsheetml.sheet`],
  ['zip', 'pptx pptm ppsx ppsm potx', `${OOXML}.presentationml.presentation ${OOXML}.presentationml.slideshow`],
  ['zip', 'odt ott', `${ODF}.text`],
  ['zip', 'ods ots', `${ODF}.spreadsheet`],
  ['zip', 'odp otp', `${ODF}.presentation`],
  ['zip', 'odg', `${ODF}.graphics`],
  ['zip', 'epub', 'application/epub+zip'],
  ['ole', 'ole', 'application/x-ole-storage'],
  ['ole', 'doc', 'application/msword application/vnd.ms-word'],
  ['ole', 'xls xlt', 'application/vnd.ms-excel application/msexcel application/x-msexcel application/excel'],
  ['ole', 'ppt pps', 'application/vnd.ms-powerpoint application/mspowerpoint'],
  ['gzip', 'gz', 'application/gzip application/x-gzip'],
  ['csv', 'csv', 'text/csv application/csv text/x-csv text/comma-separated-values'],
  ['csv', 'tsv', 'text/tab-separated-values'],
  ['office-xml', 'xml', 'application/x-office+xml'],
];

const byName = new Map<string, DocumentType>();
const byMediaType = new Map<string, DocumentType>();
for (const [family, endings, mediaTypes] of TABLE) {
  const type = { family, name: endings.split(' ')[0], mediaType: mediaTypes.split(' ')[0] };
  for (const ending of endings.split(' ')) byName.set(ending, type);
  for (const mediaType of mediaTypes.split(' ')) byMediaType.set(mediaType, type);
}

const named = (name: string): DocumentType => byName.get(name) as DocumentType;

export const documentTypeOf = (mediaType: string | undefined): DocumentType | undefined =>
  byMediaType.get(mediaType ?? '');

export const documentTypeByEnding = (ending: string): DocumentType | undefined =>
  ending === 'xml' || ending === 'ole' ? undefined : byName.get(ending);

export const OLE_SIGNATURE = '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1';
const OFFICE_XML =
  /^\s*<\?xml[^>]*>\s*(?:<[?!][^>]*>\s*)*<(?:office:document|w:wordDocument|(?:ss:)?Workbook)\s[^>]*(?:urn:|schemas\.microsoft)/;
/** Some servers write a warning before the file. */
const LATE_PDF = /%PDF-\d\.\d\s*[\r\n](?:%[\x80-\xff]{4}|\d+ 0 obj)/;

function familyOf(opening: string): string | undefined {
  if (opening.startsWith('PK\x03\x04') || opening.startsWith('PK\x05\x06')) return 'zip';
  if (opening.startsWith(OLE_SIGNATURE)) return 'ole';
  if (opening.startsWith('\x1f\x8b\x08')) return 'gz';
  if (/^\s*%PDF-/.test(opening) || (!/^\s*<(?:!doctype|html)/i.test(opening) && LATE_PDF.test(opening))) return 'pdf';
  if (/^\s*\{\\rtf/.test(opening)) return 'rtf';
  return OFFICE_XML.test(opening) ? 'xml' : undefined;
}

/** The type that a signature shows. Within its family, a claim by header or name stands until the file is opened. */
export function documentTypeIn(opening: string, claims: (DocumentType | undefined)[]): DocumentType | undefined {
  const name = familyOf(opening);
  if (name === undefined) return undefined;
  const shown = named(name);
  // An encrypted docx is an OLE file.
  const fits = (claim: DocumentType | undefined): boolean =>
    claim?.family === shown.family || (name === 'ole' && /^(?:doc|xls|ppt)x$/.test(claim?.name ?? ''));
  return claims.find(fits) ?? shown;
}
