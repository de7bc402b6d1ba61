import { FreshetError, UsageError } from '../../config/errors.ts';
import type { DiscoveredFeed, TopicReport } from '../../feeds/discovery/reports.ts';
import { counted, displayUrl, relativeTime } from '../../server/readable.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import { dueTime, remindOfContact } from '../progress.ts';
import { facts, type Line, note, showLive, styled } from '../terminal.ts';

const STATES = { new: '', added: 'added', followed: 'already followed', removed: 'removed by hand' };

function describeFound({ url, title, score, items, latest, state }: DiscoveredFeed): Line[] {
  const details = [title, counted(items, 'item'), latest && `newest ${relativeTime(latest)}`].filter(Boolean);
  return [
    [
      styled(`${score.toFixed(2)}  `, 'dim'),
      styled(displayUrl(url), 'bold'),
      styled(STATES[state] && `  ${STATES[state]}`, 'green'),
    ],
    `      ${details.join(', ')}`,
  ];
}

export async function discover(
  invocation: Invocation,
  url: string | undefined,
  { topic, add, tag: tags }: { topic?: string[]; add?: boolean; tag?: string[] },
): Promise<void> {
  if ((url === undefined) === (topic === undefined))
    throw new UsageError("give either a site's URL or --topic WORDS, as in: freshet feeds discover --topic beekeeping");
  if (tags && !add) throw new UsageError('--tag is for the feeds that --add subscribes to; give both');
  remindOfContact(invocation.config, url ? [url] : []);
  const options = { add, tags, onWarning: (message: string) => note(`freshet: ${message}`) };
  showLive('Looking for feeds…');
  const found = await withEngine(invocation, ({ feeds }) =>
    url === undefined ? feeds.discoverTopic(topic?.join(' ') ?? '', options) : feeds.discover(url, options),
  ).finally(() => showLive(''));
  for (const feed of found) answer(invocation, feed, describeFound);

  const added = found.filter(({ state }) => state === 'added').length;
  if (topic && add) note(`Added ${counted(added, 'feed')}. The topic is saved, and "serve" searches it again weekly.`);
  else if (topic && found.length === 0) note('No live feed fits these words; try fewer or commoner ones.');
  else if (found.length === 0 || (add && found.every(({ state }) => state === 'new'))) {
    const none = `${url} has no feed of its own; "feeds add --page" reads its list of links as one`;
    if (add) throw new FreshetError(none);
    note(none);
  }
}

function describeTopic({ topic, tags, searchedAt, nextSearch, error }: TopicReport): Line[] {
  const details = facts([
    ['Tags', tags.join(', ')],
    ['Searched', relativeTime(searchedAt)],
    ['Next search', dueTime(nextSearch)],
    ['Failing', error],
  ]);
  return [styled(topic, 'bold'), ...details.map((line) => ['  ', line].flat())];
}

export async function listTopics(invocation: Invocation): Promise<void> {
  const topics = await withEngine(invocation, ({ feeds }) => feeds.topics.list());
  answer(invocation, topics, () =>
    topics.length > 0
      ? topics.flatMap(describeTopic)
      : ['No topics yet; "freshet feeds discover --topic WORDS --add" saves one.'],
  );
}

export async function removeTopic(invocation: Invocation, words: string[]): Promise<void> {
  const result = await withEngine(invocation, ({ feeds }) => feeds.topics.remove(words.join(' ')));
  answer(invocation, result, () => [`Removed the topic "${result.topic}". Its feeds stay.`]);
}
