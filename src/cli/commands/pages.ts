import type { PageReport } from '../../crawl/reports.ts';
import { displayUrl, relativeTime } from '../../server/readable.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import { facts, type Line } from '../terminal.ts';

function describe(page: PageReport): Line[] {
  return [
    ...facts([
      ['URL', displayUrl(page.url)],
      ['Title', page.title],
      ['Description', page.description],
      ['Type', page.type],
      ['Language', page.lang],
      ['Date', page.date],
      ['Tags', page.tags.join(', ')],
      ['First seen', relativeTime(page.firstSeen)],
      ['Changed', relativeTime(page.changedAt)],
    ]),
    '',
    ...page.text.split('\n'),
  ];
}

export async function show(invocation: Invocation, url: string): Promise<void> {
  answer(invocation, await withEngine(invocation, (engine) => engine.pages.show(url)), describe);
}

export async function remove(invocation: Invocation, url: string): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.pages.remove(url));
  const done = result.removed > 0 ? 'is removed' : 'was not in the index';
  answer(invocation, result, () => [`${displayUrl(result.url)} ${done}, and stays out until "freshet pages restore".`]);
}

export async function restore(invocation: Invocation, url: string): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.pages.restore(url));
  answer(invocation, result, () => [`${displayUrl(result.url)} may come back with the next crawl or import.`]);
}
