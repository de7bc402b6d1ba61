import { compareEditions, dateOf } from '../likeness/edition.ts';
import { settleDates } from '../likeness/settle-dates.ts';
import { saysArchive, type Traits, traitsOf } from '../likeness/traits.ts';
import type { Choice, Hunt, LinkPage } from '../likeness/types.ts';
import { isLater, type Lead } from './leads.ts';
import { pathOf } from './scent.ts';

/** A page with a likely link on it. */
export interface Finding {
  lead: Lead;
  page: LinkPage;
  choice: Choice;
  /** Of its best candidate. */
  traits: Traits;
  score: number;
  /** It lies in an archive or among news, where old editions are left. */
  isAside: boolean;
  /** How many requests had been made by then. */
  spent: number;
}

/** How many more requests may go to better pages, after a lock in a proper place and after one aside. */
const SECOND_LOOKS = 6;
const SECOND_LOOKS_ASIDE = 30;
const USUAL_BUDGET = 100;
const RECENT_MS = 90 * 86_400_000;

export function findingOf(lead: Lead, page: LinkPage, choice: Choice, spent: number, now: number): Finding | undefined {
  const [best] = choice.candidates;
  const link = choice.link ?? page.links.find(({ url }) => url === best?.url);
  if (!link) return undefined;
  const traits = traitsOf(link);
  settleDates([traits], now);
  const isAside = lead.damping < 1 || saysArchive(`${page.title} ${pathOf(page.url)} ${link.text} ${link.heading}`);
  return { lead, page, choice, traits, score: best.score, isAside, spent };
}

/** A newer edition wins, even one in doubt: locking on to the older would deliver it as current. */
export function betterOf(held: Finding | undefined, found: Finding, threshold: number): Finding {
  if (!held) return found;
  const areComparable =
    Math.min(held.score, found.score) >= Math.max(threshold, Math.max(held.score, found.score) - 0.25);
  const order = areComparable ? compareEditions(found.traits, held.traits) : 0;
  if (order) return order > 0 ? found : held;
  const merit = ({ choice, score, isAside, lead }: Finding): number =>
    (choice.state === 'locked' ? 1 : 0) + score - (isAside ? 0.3 : 0) - (lead.list ? 0.05 : 0) + 0.04 * lead.promise;
  return merit(found) > merit(held) ? found : held;
}

interface Progress {
  held: Finding | undefined;
  spent: number;
  budget: number;
  from: string | undefined;
}

/** The bar rises as requests are spent, so weak leads are tried only early and no site is read through. */
export function isWorthRequest(lead: Lead, priority: number, { held, spent, budget, from }: Progress): boolean {
  if (priority < 0.025 + 0.9 * (spent / Math.max(budget, USUAL_BUDGET)) ** 2) return false;
  if (held?.choice.state !== 'locked') return true;
  const since = spent - held.spent;
  const date = dateOf(held.traits);
  const isOnTopic = lead.promise >= 0.5;
  if (isOnTopic && date && lead.damping === 1 && isLater(lead, date)) return since < SECOND_LOOKS;
  if (held.lead.url === from) return false;
  if (held.isAside) return since < SECOND_LOOKS_ASIDE;
  if (from !== undefined && held.lead.list === from) return false;
  return isOnTopic && !lead.date && since < SECOND_LOOKS && priority >= 0.8 * Math.min(held.lead.priority, 0.8);
}

/** What lies in an archive, or in old news, is offered and not locked on to, unless the user named its page. */
export function verdictOn({ lead, page, choice, isAside }: Finding, from: string | undefined, now: number): Hunt {
  const hunt = { page, choice, ...(lead.list !== undefined && { list: lead.list }) };
  const { link, candidates } = choice;
  if (!link || !isAside || lead.url === from || (from !== undefined && lead.list === from)) return hunt;
  const isRecent = now - Date.parse(choice.editionDate ?? '') < RECENT_MS;
  if (isRecent && !saysArchive(`${link.text} ${link.heading}`)) return hunt;
  const [best, ...others] = candidates;
  const doubted = [{ ...best, reasons: [...best.reasons, 'found only in an archive or among news'] }, ...others];
  return {
    ...hunt,
    choice: { state: 'unsure', link: null, confidence: choice.confidence / 2, editionDate: null, candidates: doubted },
  };
}
