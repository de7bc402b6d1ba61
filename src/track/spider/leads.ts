import { getDomain } from 'tldts';
import type { PlacedLink } from '../../extract/html/link-context.ts';
import { folderOf, hostOf, originOf } from '../../url/scope.ts';
import type { EditionDate } from '../likeness/date-notations.ts';
import { compareDates } from '../likeness/dates.ts';
import { readLabel } from '../likeness/label.ts';
import { signatureOf } from '../likeness/words.ts';
import { pathOf, type Scent } from './scent.ts';

/** An address that may be worth a request. */
export interface Lead extends Scent {
  url: string;
  priority: number;
  /** Clicks from a start. */
  depth: number;
  /** Leads of one long list share it, and each that is tried makes the others less likely. */
  family?: string;
  /** The period that its link names. */
  date?: EditionDate;
  /** If it is about one period: the page that lists the periods. */
  list?: string | undefined;
}

/** What a link with no telling word is worth, by its depth. */
const UNSCENTED = [0.18, 0.18, 0.08, 0.03];
const INHERITED = 0.35;
/** More links of one shape than this are a list, and not a menu. */
const LONGEST_MENU = 15;
const MOST_LEADS_A_PAGE = 200;

export const leadAt = (url: string, priority: number): Lead => ({ url, priority, depth: 0, promise: 0, damping: 1 });

function foldersAbove(url: string): string[] {
  const folders: string[] = [];
  for (let at = folderOf(url); at.length > originOf(url).length + 1; at = folderOf(at.slice(0, -1))) folders.push(at);
  return folders;
}

/** Where a hunt begins. A file on `static.example.org` is most often linked from `example.org`. */
export function firstLeads(stale: string, from: string | undefined, sitemaps: readonly string[]): Lead[] {
  const home = `${originOf(from ?? stale)}/`;
  const domain = getDomain(stale, { allowPrivateDomains: true });
  const isSubdomain = !from && domain && hostOf(stale).replace(/^www\./, '') !== domain;
  const nearest = (url: string, priority: number): Lead[] =>
    foldersAbove(url)
      .slice(0, 4)
      .map((folder) => ({ ...leadAt(folder, priority), depth: 1, family: url }));
  return [
    ...(from ? [{ ...leadAt(from, 2), promise: 0.6 }, ...nearest(from, 0.45)] : []),
    leadAt(home, from ? 0.5 : 0.8),
    ...(isSubdomain ? [leadAt(home.replace(hostOf(stale), domain), 0.5)] : []),
    ...nearest(stale, 0.34),
    ...(sitemaps.length > 0 ? sitemaps.slice(0, 5) : [`${home}sitemap.xml`]).map((url) => leadAt(url, 0.3)),
  ];
}

const shareIn = (crowd: number): number => Math.min(1, (LONGEST_MENU / crowd) ** 0.7);

const shapeOf = (url: string): string =>
  pathOf(url)
    .replace(/\d+/g, '0')
    .replace(/(?<=.\/)[^/]+\/?$/, '*');

/** Of links that differ only in their date, the newest keeps its priority and each older one has half the last's. */
function favourNewest(dated: { lead: Lead; wording: string }[]): void {
  const seen = new Map<string, number>();
  const moment = ({ date = {} }: Lead): number => (date.year ?? 0) * 400 + (date.month ?? 0) * 32 + (date.day ?? 0);
  for (const { lead, wording } of dated.sort((a, b) => moment(b.lead) - moment(a.lead))) {
    const newer = seen.get(wording) ?? 0;
    seen.set(wording, newer + 1);
    lead.priority *= 0.5 ** newer;
  }
}

function periodOf({ url, text }: PlacedLink): { date: EditionDate; wording: string } | undefined {
  if (!/\d/.test(text) && !/20\d\d/.test(url)) return undefined;
  const [inText, inPath] = [text, pathOf(url)].map(readLabel);
  // A page's bare id may look like a year or a short date.
  const isInPath = /(?<!\d|node\/|id=)20[0-3]\d(?:[01]\d)?(?!\d)/.test(pathOf(url));
  const date = inText.readings.dmy ?? inText.readings.ymd ?? (isInPath ? inPath.readings.ymd : undefined);
  return date?.year ? { date, wording: signatureOf(text ? inText.words : inPath.words) } : undefined;
}

/** The best leads among the links of the page that `parent` led to. */
export function leadsFrom(parent: Lead, links: readonly PlacedLink[], sniff: (link: PlacedLink) => Scent): Lead[] {
  const crowds = new Map<string, number>();
  for (const { url } of links) crowds.set(shapeOf(url), (crowds.get(shapeOf(url)) ?? 0) + 1);
  const scents = links.map(sniff);
  const alike = new Map<number, number>();
  for (const { promise } of scents) alike.set(promise, (alike.get(promise) ?? 0) + 1);
  const depth = parent.depth + 1;
  const dated: { lead: Lead; wording: string }[] = [];
  const leads = links.map((link, at) => {
    const { promise, damping } = scents[at];
    const crowd = crowds.get(shapeOf(link.url)) ?? 1;
    const period = periodOf(link);
    // A bare "2025" means whatever its page is about.
    const borrowed = period?.wording === '' ? parent.promise * 0.9 : 0;
    const around = ((UNSCENTED[depth] ?? 0) + INHERITED * parent.promise) * shareIn(crowd);
    // A word that a whole list repeats points at none of its entries.
    const own = Math.max(promise * (period ? 1 : shareIn(alike.get(promise) ?? 1)), borrowed);
    const priority = (own + (1 - own) * around) * damping * 0.95 ** parent.depth;
    const lead: Lead = { url: link.url, promise: own, damping, priority, depth };
    if (crowd > LONGEST_MENU) lead.family = `${parent.url} ${shapeOf(link.url)} ${promise}`;
    if (period)
      dated.push({
        lead: Object.assign(lead, { date: period.date, list: parent.list ?? parent.url }),
        wording: period.wording,
      });
    return lead;
  });
  favourNewest(dated);
  return leads.sort((a, b) => b.priority - a.priority).slice(0, MOST_LEADS_A_PAGE);
}

/** Whether the lead is about a period after this one. */
export const isLater = ({ date }: Lead, than: EditionDate): boolean =>
  date !== undefined && (compareDates(date, than) ?? 0) > 0;
