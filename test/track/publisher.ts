import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { page, site } from '../support/site.ts';

export const sheet = (word: string) => ({ type: 'text/csv', body: `item;price\n${word};100\n` });
export const priceList = (month: string) => `/files/price_2025-${month}-01.csv`;
export const wordIn = (file: string) => /^\w+(?=;100)/m.exec(readFileSync(file, 'utf8'))?.[0];

/** Every file under a data folder's `files`, from there. */
export const storedFiles = (data: string) =>
  readdirSync(join(data, 'files'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(join(data, 'files/').length))
    .sort();

/** A supplier whose price page links to the edition of March. `stale` is January's link, which is dead. */
export async function publisher() {
  const s = await site({ '/': page('Home', 'Wholesale', [['/prices/', 'Prices']]) });
  function publish(path: string, content: unknown, at = '/prices/') {
    s.routes[path] = content;
    s.routes[at] = page('Prices', 'What we ask', [
      ['/', 'Home'],
      [path, 'Wholesale price list'],
    ]);
  }
  publish(priceList('03'), sheet('march'));
  return { ...s, publish, stale: s.url + priceList('01') };
}
