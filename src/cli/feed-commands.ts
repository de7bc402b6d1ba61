import type { Command } from 'commander';
import { define, lazily } from './declare.ts';
import { collect } from './options.ts';

export function addFeeds(program: Command): void {
  const code = (): Promise<typeof import('./commands/feeds.ts')> => import('./commands/feeds.ts');
  const feeds = define(program, 'feeds', 'Add, find, poll or remove feeds', 'feeds add https://example.com/blog/');
  define(
    feeds,
    'add <url...>',
    'Subscribe to feeds, or to those that pages lead to, or update their options',
    'feeds add https://example.com/feed.xml --tag news',
    "feeds add https://example.com/notices/ --page --select '.notices'",
  )
    .option('--tag <tag>', 'a tag for its items; can be repeated', collect)
    .option('--every <duration>', 'a fixed time between polls, such as 5m')
    .option('--page', 'read a list page as a feed: each new link is an item')
    .option('--select <css>', 'where on the list page the links are')
    .option('--full-text', "fetch each item's page (default: feeds.fullText)")
    .option('--no-full-text', "keep only the feed's own text")
    .option('--reset', 'forget the stored options that are not given again')
    .action(lazily(code, 'add'));
  define(feeds, 'list', 'List the feeds with their health', 'feeds list --json').action(lazily(code, 'list'));
  define(feeds, 'poll', 'Poll the feeds that are due', 'feeds poll --all')
    .option('--all', 'poll every feed now')
    .action(lazily(code, 'poll'));
  define(feeds, 'remove <url>', 'Remove a feed and its items', 'feeds remove https://example.com/feed.xml').action(
    lazily(code, 'remove'),
  );
  addDiscovery(feeds);
  addOpml(feeds);
}

function addDiscovery(feeds: Command): void {
  const code = (): Promise<typeof import('./commands/discover.ts')> => import('./commands/discover.ts');
  define(
    feeds,
    'discover [url]',
    'Find the feeds of a site, or of a topic',
    'feeds discover https://example.com/',
    'feeds discover --topic urban beekeeping --add --set discovery.engines=http://localhost:8888',
  )
    .option('--topic <words...>', "ask discovery.engines and Freshet's own index")
    .option('--add', "subscribe to the site's feeds, or to those that fit the topic, and search that again weekly")
    .option('--tag <tag>', 'a tag for the feeds that are added; can be repeated', collect)
    .action(lazily(code, 'discover'));
  const topics = define(feeds, 'topics', 'List or remove the topics that are searched weekly', 'feeds topics list');
  define(topics, 'list', 'List the saved topics', 'feeds topics list').action(lazily(code, 'listTopics'));
  define(
    topics,
    'remove <words...>',
    'Stop searching a topic; its feeds stay',
    'feeds topics remove beekeeping',
  ).action(lazily(code, 'removeTopic'));
}

function addOpml(feeds: Command): void {
  const code = (): Promise<typeof import('./commands/opml.ts')> => import('./commands/opml.ts');
  define(
    feeds,
    'import <file>',
    'Subscribe to the feeds in an OPML file; - reads standard input',
    'feeds import feeds.opml',
  )
    .option('--no-poll', 'store the feeds and fetch nothing')
    .action(lazily(code, 'importFeeds'));
  define(feeds, 'export', 'Write the feeds as OPML', 'feeds export > feeds.opml').action(lazily(code, 'exportFeeds'));
}
