import { once } from 'node:events';
import type { Inspection } from '../../crawl/reports.ts';
import { counted, displayUrl } from '../../server/readable.ts';
import { type Invocation, withEngine } from '../invocation.ts';
import { facts, type Line, note, print, printJson, styled } from '../terminal.ts';

type Read = Exclude<Inspection, { error: string }>;

function inFull(page: Read): Line[] {
  return [
    ...facts([
      ['Source', page.source],
      ['Type', `${page.type}, ${page.charset}`],
      ['Language', page.lang],
      ['Title', page.title],
      ['Description', page.description],
      ['Date', page.date],
      ['Canonical', page.canonical && displayUrl(page.canonical)],
    ]),
    '',
    ...(page.text ? page.text.split('\n') : [styled('No text', 'dim')]),
    '',
    styled(counted(page.links.length, 'link'), 'bold'),
    ...page.links.map(({ url, text }) => [`  ${displayUrl(url)}`, styled(text && `  ${text}`, 'dim')]),
  ];
}

function inBrief({ source, type, charset, lang, text, links, title }: Read): Line[] {
  const traits = [type, charset, lang, counted(text.length, 'character'), counted(links.length, 'link')];
  return [[`${source}  `, styled(traits.filter(Boolean).join(', '), 'dim'), `  ${title}`]];
}

export async function inspect(
  invocation: Invocation,
  sources: string[],
  options: { url?: string; contentType?: string },
): Promise<void> {
  const describe = sources.length === 1 ? inFull : inBrief;
  await withEngine(invocation, async (engine) => {
    // One after another, so that a list of URLs on one host is as polite as a crawl.
    for (const source of sources) {
      const result = await engine.inspect(source, options);
      if ('error' in result) process.exitCode = 1;
      if (invocation.json) printJson(result);
      else if ('error' in result) note(`freshet: ${source}: ${result.error}`);
      else print(describe(result));
      if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    }
  });
}
