import { answer, type Invocation, withEngine } from '../invocation.ts';
import { textOf } from '../options.ts';
import { facts } from '../terminal.ts';

export async function suggest(invocation: Invocation, words: string[], { limit }: { limit?: number }): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.suggest(textOf(words), { limit }));
  answer(invocation, result, ({ suggestions }) => suggestions);
}

export async function analyze(invocation: Invocation, text: string[]): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.analyze(textOf(text)));
  answer(invocation, result, ({ words, terms }) =>
    facts([
      ['Words', words.join(' | ') || 'none'],
      ['Terms', terms.join(' | ') || 'none'],
    ]),
  );
}
