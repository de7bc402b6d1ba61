import type { Lead } from './leads.ts';

const FATIGUE = 0.85;

/** The leads that wait, best first. Each address is given once. */
export class Trail {
  readonly #waiting = new Map<string, Lead>();
  readonly #visited = new Set<string>();
  readonly #tries = new Map<string | undefined, number>();

  add(leads: readonly Lead[]): void {
    for (const lead of leads) {
      const isBetter = lead.priority > (this.#waiting.get(lead.url)?.priority ?? 0);
      if (isBetter && !this.#visited.has(lead.url)) this.#waiting.set(lead.url, lead);
    }
  }

  /** False if the address was visited before. */
  visit(url: string): boolean {
    this.#waiting.delete(url);
    return this.#visited.size < this.#visited.add(url).size;
  }

  /** Takes the best lead that is worth a request, at its present priority. */
  take(isWorthIt: (lead: Lead, priority: number) => boolean): Lead | undefined {
    let [best, highest]: [Lead | undefined, number] = [undefined, 0];
    for (const lead of this.#waiting.values()) {
      const priority = lead.priority * FATIGUE ** (this.#tries.get(lead.family) ?? 0);
      if (priority > highest && isWorthIt(lead, priority)) [best, highest] = [lead, priority];
    }
    if (best) this.visit(best.url);
    if (best?.family) this.#tries.set(best.family, (this.#tries.get(best.family) ?? 0) + 1);
    return best;
  }
}
