import { counted, digits } from '../../server/readable.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import { note, printJson } from '../terminal.ts';

export async function importFeeds(invocation: Invocation, file: string, { poll }: { poll: boolean }): Promise<void> {
  const summary = await withEngine(invocation, ({ feeds }) =>
    feeds.import(file === '-' ? process.stdin : file, { poll }),
  );
  const { imported, added, rejected, failed, waiting } = summary;
  for (const { url, message } of summary.problems) note(`freshet: ${url}: ${message}`);
  answer(invocation, summary, () =>
    [
      `Imported ${counted(imported, 'feed')}, ${digits(added)} new${rejected > 0 ? `; rejected ${digits(rejected)}` : ''}.`,
      failed > 0 && `${counted(failed, 'feed')} could not be read, and will be tried again; "feeds list" says why.`,
      waiting > 0 && `${counted(waiting, 'feed')} will be first read by "feeds poll", "crawl" or "serve".`,
    ].filter((line) => line !== false),
  );
  if (imported === 0) process.exitCode = 1;
}

export async function exportFeeds(invocation: Invocation): Promise<void> {
  const opml = await withEngine(invocation, ({ feeds }) => feeds.export());
  if (invocation.json) printJson({ opml });
  else process.stdout.write(opml);
}
