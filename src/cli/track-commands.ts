import type { Command } from 'commander';
import { define, lazily } from './declare.ts';
import { collect } from './options.ts';

export function addTracks(program: Command): void {
  const code = (): Promise<typeof import('./commands/track.ts')> => import('./commands/track.ts');
  const stale = 'https://example.com/upload/price_2024-03.xls';
  const track = define(program, 'track', 'Follow a file whose address keeps moving', `track add ${stale}`);
  define(
    track,
    'add [url]',
    'Find the current edition from the last link that you had, even a dead one, and fetch it',
    `track add ${stale} --name prices --copy-to prices.xls --expect 35d`,
    `track add ${stale} --exec 'python3 load.py "$FRESHET_FILE"'`,
    'track add --list suppliers.csv',
  )
    .option('--name <name>', 'what to call it; a known name is updated (default: from the file name)')
    .option('--from <url>', 'the page to start looking from')
    .option('--text <words>', "the old link's words")
    .option('--list <file>', 'add many, from bare URLs or the columns url,name,from,text; - reads standard input')
    .option('--exec <command>', 'a shell command for each new edition, which is at $FRESHET_FILE')
    .option('--webhook <url>', 'where to post word of each new edition')
    .option('--webhook-secret <secret>', "the key of the webhook's signature (default: one is made)")
    .option('--copy-to <path>', 'a fixed path that always holds the newest edition')
    .option('--expect <duration>', 'how long without a new edition makes it overdue, such as 35d')
    .option('--tag <tag>', 'a tag for its hit in search; can be repeated', collect)
    .option('--reset', 'forget the stored options that are not given again')
    .action(lazily(code, 'add'));
  define(
    track,
    'run [name...]',
    'Look for new editions and retry hand-overs; exits 1 on a failure, and 3 if a file needs a person',
    'track run',
  ).action(lazily(code, 'run'));
  define(track, 'list', 'List the tracked files', 'track list --json').action(lazily(code, 'list'));
  define(track, 'show <name>', "Show a track's state and its candidates", 'track show prices').action(
    lazily(code, 'show'),
  );
  define(
    track,
    'confirm <name> [link]',
    "Say that a link is the file, by its URL or a candidate's number, and fetch it",
    'track confirm prices 2',
  ).action(lazily(code, 'confirm'));
  define(
    track,
    'reject <name> [link]',
    'Say that a link is not the file, and look again',
    'track reject prices',
  ).action(lazily(code, 'reject'));
  define(track, 'editions <name>', 'List the stored editions', 'track editions prices').action(
    lazily(code, 'editions'),
  );
  define(
    track,
    'redeliver <name>',
    'Make the hand-overs that are owed, or hand the newest edition over again',
    'track redeliver prices',
  ).action(lazily(code, 'redeliver'));
  define(track, 'remove <name>', 'Remove a track and its stored editions', 'track remove prices').action(
    lazily(code, 'remove'),
  );
}
