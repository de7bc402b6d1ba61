import { messageOf } from '../../config/errors.ts';
import type { Config } from '../../config/settings.ts';
import type { Extraction } from '../../extract/extraction.ts';
import { languageOf } from '../../extract/language.ts';
import type { Batch } from '../../store/batch.ts';
import type { Store } from '../../store/store.ts';
import type { UrlRow } from '../../store/tables.ts';
import { readableUrl } from '../../url/escapes.ts';
import { readInputOf } from '../fetch/page-fetch.ts';
import { ingest } from '../ingest/ingest.ts';
import { type Content, contentOf } from '../read/content.ts';
import type { ReaderPool } from '../read/reader-pool.ts';
import type { ImportSummary } from '../reports.ts';
import { type ImportRecord, recordOf } from './import-record.ts';
import { type Line, linesOf } from './lines.ts';

const BATCH_LINES = 500;
const BATCH_CHARACTERS = 4_000_000;
const MAX_PROBLEMS = 100;

interface Parts {
  config: Config;
  store: Store;
  readers: ReaderPool;
}

interface Accepted {
  line: number;
  url: string;
  content: Content;
}
type Problem = ImportSummary['problems'][number];

function extractHtml({ url, html }: ImportRecord, { config, readers }: Parts): Promise<Extraction | undefined> {
  // The text is decoded already, and a BOM outranks whatever charset the page or a setting names.
  const response = { body: new TextEncoder().encode(`\uFEFF${html}`), contentType: 'text/html' };
  return readers.extract(readInputOf(url, response, config.forUrl(url)));
}

async function contentOfRecord(record: ImportRecord, parts: Parts): Promise<Content> {
  const page = record.html && !record.text ? await extractHtml(record, parts) : undefined;
  const text = page?.text ?? record.text?.replace(/\r\n?/g, '\n') ?? '';
  const title = record.title?.replace(/\s+/g, ' ') ?? page?.title ?? readableUrl(record.url);
  const named = record.lang?.toLowerCase().match(/^[a-z]{2,3}(?=$|[-_])/)?.[0];
  const content = contentOf({
    type: record.html ? 'html' : 'text',
    lang: named ?? page?.lang ?? languageOf(`${title} ${text}`),
    title,
    description: record.description ?? page?.description,
    date: record.date === undefined ? page?.date : new Date(record.date).toISOString(),
    text,
    extraText: page?.extraText ?? '',
    headings: page?.headings ?? [],
    robots: { noindex: false, nofollow: false },
  });
  // A page repeats its title in its text, and a record does not: two products may share one description.
  return page || content.foldKey === null ? content : { ...content, foldKey: content.signature };
}

async function readLine(line: Line, parts: Parts): Promise<Accepted | Problem | undefined> {
  if ('problem' in line) return { line: line.number, message: line.problem };
  try {
    const record = recordOf(line.text, parts.config);
    return record && { line: line.number, url: record.url, content: await contentOfRecord(record, parts) };
  } catch (error) {
    return { line: line.number, message: messageOf(error) };
  }
}

/** Gives the records that could not be stored. */
async function storeRecords(batch: Batch, records: readonly Accepted[]): Promise<Problem[]> {
  const rows = await batch.ensureUrls(records.map(({ url }) => url));
  const isRemoved = ({ url }: Accepted): boolean => rows.get(url)?.held === 'removed';
  // Of several lines for one URL, the last counts.
  const latest = new Map(records.filter((record) => !isRemoved(record)).map(({ url, content }) => [url, content]));
  const arrivals = [...latest].map(([url, content]) => ({
    url: rows.get(url) as UrlRow,
    content,
    canonicalId: null,
    imported: true,
  }));
  await ingest(batch, arrivals);
  // What is stored is no longer what the server gave, so its "not modified" would mislead.
  const visited = arrivals.filter(({ url }) => url.visited).map(({ url }) => url.id);
  for (const visit of await batch.visits.load(visited)) batch.visits.put({ ...visit, readWith: null });
  const message = 'this page was removed by hand; `freshet pages restore` lets it back in';
  return records.filter(isRemoved).map(({ line }) => ({ line, message }));
}

/** Imports JSON Lines. A bad line is named, and costs no other. */
export async function importLines(input: AsyncIterable<Uint8Array>, parts: Parts): Promise<ImportSummary> {
  const summary: ImportSummary = { imported: 0, rejected: 0, problems: [] };
  let lines: Line[] = [];
  let characters = 0;
  const flush = async (): Promise<void> => {
    const read = (await Promise.all(lines.map((line) => readLine(line, parts)))).filter((one) => one !== undefined);
    [lines, characters] = [[], 0];
    const records = read.filter((one) => 'content' in one);
    const refused = await parts.store.write((batch) => storeRecords(batch, records));
    const problems = [...read.filter((one) => 'message' in one), ...refused].sort((a, b) => a.line - b.line);
    summary.imported += records.length - refused.length;
    summary.rejected += problems.length;
    summary.problems.push(...problems.slice(0, MAX_PROBLEMS - summary.problems.length));
  };
  for await (const line of linesOf(input)) {
    lines.push(line);
    characters += 'text' in line ? line.text.length : 0;
    if (lines.length >= BATCH_LINES || characters >= BATCH_CHARACTERS) await flush();
  }
  await flush();
  return summary;
}
