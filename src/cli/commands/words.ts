import { answer, type Invocation, withEngine } from '../invocation.ts';
import { textOf } from '../options.ts';
import { facts, note } from '../terminal.ts';

/** One line, however many lines of the synonyms and the dictionary are left out. */
export async function warnOfBadLines({ config: { settings } }: Invocation): Promise<void> {
  if (settings.search.synonyms === undefined && settings.search.dictionary === undefined) return;
  const [first, ...others] = (await import('../../search/search-files.ts')).checkSearchFiles(settings);
  if (first)
    note(`freshet: ${first}${others.length > 0 ? ` (\`freshet config check\` lists ${others.length} more)` : ''}`);
}

export async function suggest(invocation: Invocation, words: string[], { limit }: { limit?: number }): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.suggest(textOf(words), { limit }));
  answer(invocation, result, ({ suggestions }) => suggestions);
}

export async function analyze(invocation: Invocation, text: string[]): Promise<void> {
  await warnOfBadLines(invocation);
  const result = await withEngine(invocation, (engine) => engine.analyze(textOf(text)));
  answer(invocation, result, ({ words, terms }) =>
    facts([
      ['Words', words.join(' | ') || 'none'],
      ['Terms', terms.join(' | ') || 'none'],
    ]),
  );
}
