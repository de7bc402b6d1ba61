// Tracks as a person reads them.
import { counted, displayUrl, relativeTime, roughly } from '../server/readable.ts';
import type { Edition, Track } from '../track/reports.ts';
import { facts, type Line, type Span, styled } from './terminal.ts';

const STATES = {
  locked: { colour: 'green', meaning: '' },
  unsure: { colour: 'yellow', meaning: 'it needs you to say which link is the file' },
  lost: { colour: 'red', meaning: 'no link to it was found' },
} as const;

const indented = (lines: readonly Line[]): Line[] => lines.map((line) => ['  ', line].flat());
const ago = (iso: string): string => (Date.now() - Date.parse(iso) < 10_000 ? 'just now' : relativeTime(iso));
const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** As it must be typed in a shell. */
const typed = (word: string): string =>
  /^[\p{L}\p{N}_.:/=+,@%-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function sizeOf(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return power === 0 ? counted(bytes, 'byte') : `${(bytes / 1000 ** power).toFixed(1)} ${' kMGT'[power]}B`;
}

/** A track that an outage kept from being looked for is not known to be lost. */
const isUntried = ({ state, error, file }: Track): boolean => state === 'lost' && error !== null && file === null;

function headline(track: Track, width = 0): Span[] {
  const { colour, meaning } = STATES[track.state];
  const words = [
    isUntried(track) ? 'it could not be looked for' : meaning,
    track.changed && 'new edition',
    track.overdue && 'overdue',
    track.error && 'failed',
  ].filter(Boolean);
  return [
    styled(track.name.padEnd(width), 'bold'),
    '  ',
    styled(track.state, colour),
    words.length > 0 ? `: ${words.join('; ')}` : '',
  ];
}

function editionOf({ editionDate, size, changedAt }: Track): string | null {
  const parts = [editionDate, size !== null && sizeOf(size), changedAt && `stored ${ago(changedAt)}`];
  return parts.filter(Boolean).join(', ') || null;
}

/** One line, and for one that needs a person the command that says more. */
export function trackLine(track: Track, width = 0): Line {
  const more =
    track.state === 'locked' && !track.error ? editionOf(track) : `see: freshet track show ${typed(track.name)}`;
  return [...headline(track, width), styled(more ? `  (${more})` : '', 'dim')];
}

function candidateLines({ candidates, url: locked }: Track): Line[] {
  const lines = candidates.flatMap(({ url, text, score, reasons }, at): Line[] => [
    [
      `${at + 1}. `,
      styled(percent(score).padStart(4), 'bold'),
      '  ',
      text || displayUrl(url),
      styled(url === locked ? '  (locked)' : '', 'green'),
    ],
    ...(text ? [['         ', styled(displayUrl(url), 'cyan')]] : []),
    ...reasons.map((reason) => styled(`         - ${reason}`, 'dim')),
  ]);
  return lines.length > 0 ? ['', styled('Candidates', 'bold'), ...indented(lines)] : [];
}

function nextSteps(track: Track): Line[] {
  const { state, candidates, delivery, overdue, options } = track;
  const name = typed(track.name);
  const hasChoice = state !== 'locked' && candidates.length > 0;
  const isAstray = state !== 'locked' && !isUntried(track);
  const steps: [command: string, when: string | false | null][] = [
    [
      `freshet track confirm ${name} 1`,
      hasChoice &&
        (candidates.length > 1 ? 'If the first is the file (or give the number of another)' : 'If that is the file'),
    ],
    [`freshet track reject ${name} 1`, hasChoice && 'If it is not'],
    [`freshet track confirm ${name} URL`, (isAstray || overdue) && 'If you know its current link'],
    [
      `freshet track add ${typed(options.url)} --name ${name} --from PAGE`,
      (isAstray || overdue) && 'If you know the page that carries it',
    ],
    [`freshet track redeliver ${name}`, delivery === 'failed' && 'Once the hand-over is mended'],
    [`freshet track run ${name}`, delivery !== 'failed' && track.error && 'To try again'],
  ];
  const lines = steps.flatMap(([command, when]): Line[] => (when ? [styled(`${when}:`, 'dim'), `  ${command}`] : []));
  return lines.length > 0 ? ['', styled('Next', 'bold'), ...indented(lines)] : [];
}

export function describeTrack(track: Track): Line[] {
  const { options, url, page } = track;
  const details = facts([
    ['Link', url && `${displayUrl(url)} (${percent(track.confidence)} sure)`],
    ['Page', page ? displayUrl(page) : url && 'none was found, so only this address is watched'],
    ['Edition', editionOf(track)],
    ['File', track.file],
    ['Expected', options.expect !== undefined && `a new edition within ${roughly(options.expect)}`],
    ['Copy to', options.copyTo],
    ['Command', options.exec],
    ['Webhook', options.webhook],
    ['Secret', track.webhookSecret],
    ['Hand-over', track.delivery],
    ['Tags', options.tags?.join(', ')],
    ['Checked', `${ago(track.checkedAt)}, in ${counted(track.requests, 'request')}`],
    ...track.warnings.map((warning) => ['Warning', displayUrl(warning)] as const),
    ['Error', track.error && displayUrl(track.error)],
  ]);
  return [headline(track), ...indented(details), ...candidateLines(track), ...nextSteps(track)];
}

export function describeEdition(edition: Edition): Line[] {
  const { number, storedAt, editionDate, size, rejected } = edition;
  const summary = [
    editionDate,
    sizeOf(size),
    `stored ${storedAt.slice(0, 16).replace('T', ' ')} UTC`,
    rejected && 'rejected',
  ];
  const details = facts([
    ['File', edition.file],
    ['From', displayUrl(edition.url)],
    ['SHA-256', edition.sha256],
    ['Warning', edition.warning],
  ]);
  return [[styled(`Edition ${number}`, 'bold'), `  ${summary.filter(Boolean).join(', ')}`], ...indented(details)];
}
