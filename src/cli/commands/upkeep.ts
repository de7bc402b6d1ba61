import { once } from 'node:events';
import type { ExportOptions } from '../../crawl/reports.ts';
import { counted, digits } from '../../server/readable.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import { note } from '../terminal.ts';

export async function importPages(invocation: Invocation, file: string): Promise<void> {
  const summary = await withEngine(invocation, (engine) => engine.import(file === '-' ? process.stdin : file));
  const { imported, rejected, problems } = summary;
  const unit = summary.format === 'warc' ? 'record' : 'line';
  const name = file === '-' ? 'standard input' : file;
  for (const { line, message } of problems) note(`freshet: ${name}, ${unit} ${line}: ${message}`);
  if (rejected > problems.length) note(`freshet: ${name}: ${digits(rejected - problems.length)} more were rejected`);
  answer(invocation, summary, () => [
    `Imported ${counted(imported, 'page')}${rejected > 0 ? ` and rejected ${counted(rejected, unit)}` : ''}.`,
  ]);
  if (imported === 0 && rejected > 0) process.exitCode = 1;
}

export async function exportPages(invocation: Invocation, options: ExportOptions): Promise<void> {
  await withEngine(invocation, async (engine) => {
    for await (const bytes of engine.export(options)) {
      if (!process.stdout.write(bytes)) await once(process.stdout, 'drain');
    }
  });
}

export async function check(invocation: Invocation): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.check());
  answer(invocation, result, ({ ok, problems }) =>
    ok
      ? ['The store and the index are sound.']
      : [`Found ${counted(problems.length, 'problem')}:`, ...problems.map((problem) => `  ${problem}`)],
  );
  if (!result.ok) process.exitCode = 1;
}

export async function reindex(invocation: Invocation): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.reindex());
  answer(invocation, result, ({ pages }) => [`Indexed ${counted(pages, 'page')}.`]);
}
