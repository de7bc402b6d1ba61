export type Expression =
  | { kind: 'words'; text: string }
  | { kind: 'phrase'; text: string }
  | { kind: 'field'; name: string; value: string }
  | { kind: 'group'; clauses: Clause[] }
  | { kind: 'or'; clauses: Clause[] };

export interface Clause {
  sign: '' | '+' | '-';
  expression: Expression;
}

/** What lies beyond is ignored. */
const LONGEST_QUERY = 2000;
const DEEPEST_GROUP = 8;

const QUOTED = '["“„«＂]([^"“”»＂]*)["“”»＂]';
const PHRASE = new RegExp(QUOTED, 'y');
const FIELD = new RegExp(String.raw`([a-z]+):(?:${QUOTED}|([^\s()"]+))`, 'iy');
const SIGN = /[+-](?=[^\s+-])/y;
const WORDS = /[^\s()"“„«＂]+|./sy;
const SPACE = /\s*/y;

/** Reads any text as a query. What is not a well-formed operator, or a field of the given names, is read as words. */
export function parseQuery(query: string, isField: (name: string) => boolean): Clause[] {
  const text = query.slice(0, LONGEST_QUERY).trimEnd();
  // Phones turn a phrase's quotes into curly ones, but in a question those are the sentence's own.
  return new Parser(/[?？]$/.test(text) ? text.replace(/[“”„«»]/g, ',') : text, isField).clauses(0);
}

class Parser {
  readonly #text: string;
  readonly #isField: (name: string) => boolean;
  #at = 0;

  constructor(text: string, isField: (name: string) => boolean) {
    this.#text = text;
    this.#isField = isField;
  }

  /** Reads to the end of the group. One that is left open ends with the query. */
  clauses(depth: number): Clause[] {
    const clauses: Clause[] = [];
    for (this.#take(SPACE); this.#at < this.#text.length; this.#take(SPACE)) {
      if (depth > 0 && this.#text[this.#at] === ')') {
        this.#at++;
        break;
      }
      // In f(x)-1 and "a"-b, the hyphen excludes nothing.
      const maySign = this.#at === 0 || /[\s(]/.test(this.#text[this.#at - 1]);
      const sign = ((maySign && this.#take(SIGN)?.[0]) || '') as Clause['sign'];
      clauses.push({ sign, expression: this.#expression(depth) });
    }
    return joinAlternatives(clauses);
  }

  #expression(depth: number): Expression {
    const start = this.#at;
    if (this.#text[start] === '(' && depth < DEEPEST_GROUP) {
      this.#at++;
      return { kind: 'group', clauses: this.clauses(depth + 1) };
    }
    const phrase = this.#take(PHRASE);
    if (phrase) return { kind: 'phrase', text: phrase[1] };
    const field = this.#take(FIELD);
    const name = field?.[1].toLowerCase() ?? '';
    if (field && this.#isField(name)) return { kind: 'field', name, value: field[2] ?? field[3] };
    this.#at = start;
    return { kind: 'words', text: this.#take(WORDS)?.[0] ?? '' };
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }
}

function isOr(clause: Clause): boolean {
  return clause.sign === '' && clause.expression.kind === 'words' && clause.expression.text === 'OR';
}

/** `OR` binds tighter than the space: `a b OR c` is `a (b OR c)`. */
function joinAlternatives(clauses: Clause[]): Clause[] {
  const joined: Clause[] = [];
  for (let index = 0; index < clauses.length; index++) {
    const last = joined.at(-1);
    if (!last || !isOr(clauses[index]) || index === clauses.length - 1) joined.push(clauses[index]);
    else if (isOr(clauses[index + 1])) continue;
    else if (last.expression.kind === 'or') last.expression.clauses.push(clauses[++index]);
    else joined[joined.length - 1] = { sign: '', expression: { kind: 'or', clauses: [last, clauses[++index]] } };
  }
  return joined;
}
