// What is kept of a visit, and when the next one is due.
import type { PluginSet } from '../../config/plugin-set.ts';
import type { Settings } from '../../config/settings.ts';
import type { Outcome, VisitRow } from '../../store/tables.ts';
import type { Answer } from '../fetch/answer.ts';
import { ROBOTS_LIFE_MS } from '../fetch/robots-cache.ts';
import type { Refusal } from '../frontier/link-rules.ts';
import { type Change, intervalWhenGone, waitAfterFailure } from '../frontier/schedule.ts';
import { scheduledVisit } from '../frontier/schedule-plugin.ts';

export interface Circumstances {
  url: { id: number; url: string };
  last: VisitRow | undefined;
  now: number;
  rule: Settings['schedule'];
  /** Why a page that was read is not stored. */
  refusal: Refusal | undefined;
  hasDocument: boolean;
}

const NO_VALIDATORS = { etag: null, lastModified: null, readWith: null };
const NEVER_VISITED = { readAt: null, modifiedAt: null, interval: null, signature: null, gist: null, ...NO_VALIDATORS };
const READ = { reason: 'read', message: 'It was read.' };
const LIST = {
  reason: 'list',
  message: 'It is a sitemap, a feed, a script or a folder: a list of pages, and no page itself.',
};

export function visitAfter(
  answer: Answer,
  { url, last, now, rule, refusal, hasDocument }: Circumstances,
  plugins: PluginSet | undefined,
): VisitRow {
  const visit = (outcome: Outcome, why: Refusal, rest: Partial<VisitRow> & { dueAt: number }): VisitRow => ({
    ...(last ?? NEVER_VISITED),
    urlId: url.id,
    outcome,
    reason: why.reason,
    message: why.message,
    rule: why.rule ?? null,
    target: null,
    visitedAt: now,
    failures: 0,
    ...rest,
  });
  const scheduled = (change: Change): ReturnType<typeof scheduledVisit> => {
    const rhythm =
      last?.interval && last.modifiedAt ? { interval: last.interval, modifiedAt: last.modifiedAt } : undefined;
    const next = scheduledVisit(
      { url: url.url, last: rhythm, change: rhythm ? change : 'unknown', now },
      rule,
      plugins,
    );
    return { ...next, interval: Math.max(1, Math.round(next.interval)) };
  };

  switch (answer.kind) {
    case 'page':
    case 'list': {
      const signature = answer.kind === 'page' ? answer.content.signature : answer.signature;
      const { etag = null, lastModified = null } = answer.validators;
      const cut = { reason: 'truncated', message: 'It was read as far as the size limit.', rule: 'fetch.maxBytes' };
      const why = answer.kind === 'list' ? LIST : (refusal ?? answer.fault ?? (answer.truncated ? cut : READ));
      return visit(answer.kind === 'list' ? 'list' : 'read', why, {
        ...scheduled(signature === last?.signature ? 'unchanged' : 'changed'),
        // "Not modified" is of use only for what was kept.
        ...(refusal ? NO_VALIDATORS : { etag, lastModified, readWith: answer.readWith }),
        readAt: now,
        signature,
        gist: answer.kind === 'page' ? answer.gist : null,
      });
    }
    case 'unchanged': {
      const why = last?.outcome === 'read' ? { ...last, rule: last.rule ?? undefined } : hasDocument ? READ : LIST;
      return visit(hasDocument ? 'read' : 'list', why, { ...scheduled('unchanged'), readAt: now });
    }
    case 'redirect': {
      const why = { reason: 'redirect', message: `It redirects to ${answer.target}` };
      const next = scheduled(answer.target === last?.target ? 'unchanged' : 'changed');
      return visit('redirect', why, { ...next, ...NO_VALIDATORS, target: answer.target });
    }
    case 'gone':
    case 'skipped': {
      const interval = Math.ceil(intervalWhenGone(last?.interval ?? undefined, rule));
      const byRobots = answer.reason === 'robots' || answer.reason === 'crawl-delay';
      const dueAt = now + Math.min(interval * 1000, byRobots ? ROBOTS_LIFE_MS : Number.POSITIVE_INFINITY);
      return visit(answer.kind, answer, { ...NO_VALIDATORS, interval, dueAt, modifiedAt: null });
    }
    case 'failed': {
      const failures = (last?.failures ?? 0) + 1;
      return visit('failed', answer, { failures, dueAt: now + Math.ceil(waitAfterFailure(failures, rule) * 1000) });
    }
  }
}
