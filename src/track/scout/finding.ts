import type { Fetched } from '../editions/download.ts';
import type { Choice, LinkPage } from '../likeness/types.ts';

/** What a run found. With a `file`, `choice.link` is the link that gave it, whatever the state. */
export interface Finding {
  page: LinkPage | null;
  choice: Choice;
  file?: Exclude<Fetched, { kind: 'broken' }> | undefined;
}

export const LOST: Finding = {
  page: null,
  choice: { state: 'lost', link: null, confidence: 0, editionDate: null, candidates: [] },
};

/** It is the right series, and as likely as not the current edition. */
const DOUBTFUL = 0.5;

/** A link that stands on no page. With a doubt its file is kept, and a person is asked. */
export function withoutPage(url: string, file: Finding['file'], doubt: string | undefined, rest: Finding): Finding {
  const score = doubt ? DOUBTFUL : 1;
  const candidate = { url, text: '', score, reasons: [doubt ?? 'it gives the file, and is watched without a page'] };
  const others = doubt ? rest.choice.candidates.filter((other) => other.url !== url) : [];
  return {
    page: others.length > 0 ? rest.page : null,
    file,
    choice: {
      state: doubt ? 'unsure' : 'locked',
      link: { url, text: '', row: '', column: '', heading: '' },
      confidence: score,
      editionDate: null,
      candidates: [candidate, ...others],
    },
  };
}
