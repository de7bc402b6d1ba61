import { FreshetError, UsageError } from '../../config/errors.ts';
import type { AddFeedOptions, FeedReport } from '../../feeds/reports.ts';
import { counted, digits, displayUrl, relativeTime, roughly } from '../../server/readable.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import { dueTime, remindOfContact } from '../progress.ts';
import { stopSignal } from '../stopping.ts';
import { facts, type Line, note, styled } from '../terminal.ts';

function describePush({ push, subscription }: FeedReport): string | null {
  if (!subscription) return null;
  const { state, pushedAt, message } = subscription;
  const last = pushedAt ? `, last ${relativeTime(pushedAt)}` : '';
  return `${push}, ${state}${last}${message ? `. ${message}` : ''}`;
}

export function describeFeed(feed: FeedReport): Line[] {
  const kind = feed.format === 'page' ? `a list page${feed.select ? `, under ${feed.select}` : ''}` : feed.format;
  const details = facts([
    ['Title', feed.title],
    ['Items', kind && `${digits(feed.items)}, from ${kind}${feed.advertised ? ', in the scope of a source' : ''}`],
    ['Tags', feed.tags?.join(', ')],
    ['Full text', feed.fullText === false && 'not fetched'],
    ['Push', describePush(feed)],
    ['Polled', feed.polledAt && `${relativeTime(feed.polledAt)}${feed.every ? `, every ${roughly(feed.every)}` : ''}`],
    ['Next poll', feed.nextPoll && dueTime(feed.nextPoll)],
    ['Failing', feed.error && `${feed.error} (${counted(feed.failures, 'poll')} in a row)`],
  ]);
  return [styled(displayUrl(feed.url), 'bold'), ...details.map((line) => ['  ', line].flat())];
}

export async function add(
  invocation: Invocation,
  urls: string[],
  { tag: tags, ...flags }: Omit<AddFeedOptions, 'tags'> & { tag?: string[] },
): Promise<void> {
  remindOfContact(invocation.config, urls);
  await withEngine(invocation, async (engine) => {
    for (const url of urls) {
      try {
        answer(invocation, await engine.feeds.add(url, { ...flags, tags }), describeFeed);
      } catch (error) {
        if (!(error instanceof FreshetError) || error instanceof UsageError) throw error;
        note(`freshet: ${error.message}`);
        process.exitCode = 1;
      }
    }
  });
}

export async function list(invocation: Invocation): Promise<void> {
  const feeds = await withEngine(invocation, (engine) => engine.feeds.list());
  answer(invocation, feeds, () =>
    feeds.length > 0 ? feeds.flatMap(describeFeed) : ['No feeds yet; "freshet feeds add URL" adds one.'],
  );
}

export async function poll(invocation: Invocation, { all }: { all?: boolean }): Promise<void> {
  const signal = stopSignal();
  const summary = await withEngine(invocation, (engine) => engine.feeds.poll({ all, signal }));
  const { polled, added, updated, failed } = summary;
  for (const { url, message } of summary.problems) note(`freshet: ${displayUrl(url)}: ${message}`);
  answer(invocation, summary, () => [
    polled === 0 && !all
      ? 'No feed was due; --all polls every one now.'
      : `Polled ${counted(polled, 'feed')}: ${counted(added, 'new item')}, ${digits(updated)} updated${failed > 0 ? `, ${counted(failed, 'feed')} failed` : ''}.`,
  ]);
  if (signal.aborted) process.exitCode = signal.reason;
}

export async function remove(invocation: Invocation, url: string): Promise<void> {
  const result = await withEngine(invocation, (engine) => engine.feeds.remove(url));
  answer(invocation, result, () => [`Removed ${displayUrl(result.url)} and ${counted(result.removed, 'item')}.`]);
}
