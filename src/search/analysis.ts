import type { Settings } from '../config/settings.ts';
import { analyzeText } from '../text/analyze.ts';
import { checkText } from './choices.ts';
import type { Analysis } from './result.ts';

export type Analyzer = (text: string) => Analysis;

/** Cuts texts as queries are cut, with the user's dictionary. */
export async function analyzerFor(settings: Settings): Promise<Analyzer> {
  const hasDictionary = settings.search.dictionary !== undefined;
  const files = hasDictionary ? (await import('./search-files.ts')).searchFilesOf(settings) : {};
  return (text) => {
    checkText('text', text);
    return analyzeText(text, files);
  };
}
