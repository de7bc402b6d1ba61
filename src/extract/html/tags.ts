/** What the reader knows of an element by its name. */
export interface Tag {
  name: string;
  /** Starts a new line of text. */
  block: boolean;
  /** Has no content and no end tag. */
  empty: boolean;
  /** Its content is not text for a reader. */
  silent: boolean;
  /** May stand in `<head>`. */
  inHead: boolean;
  preformatted: boolean;
  /** Inline, but never part of a word. */
  apart: boolean;
  tablePart: boolean;
  /** 1 to 6 for a heading, else 0. */
  level: number;
}

const names = (list: string): Set<string> => new Set(list.split(' '));

const TABLE_PARTS = names('table caption thead tbody tfoot tr td th');
const PREFORMATTED = names('pre listing xmp plaintext');
const BLOCKS = names(
  'address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hgroup hr legend li main marquee menu nav noframes noscript ol p search section summary ul',
);
const EMPTY = names('area base basefont br col embed frame hr img input keygen link meta param source track wbr');
const SILENT = names(
  'script style template svg title iframe noembed select datalist textarea audio video canvas rt rp ' +
    'annotation annotation-xml',
);
const IN_HEAD = names('html head title base basefont link meta script style noscript template');
const APART = names('button label input select textarea img iframe');

function describe(name: string): Tag {
  return {
    name,
    block: BLOCKS.has(name) || TABLE_PARTS.has(name) || PREFORMATTED.has(name),
    empty: EMPTY.has(name),
    silent: SILENT.has(name),
    inHead: IN_HEAD.has(name),
    preformatted: PREFORMATTED.has(name),
    apart: APART.has(name),
    tablePart: TABLE_PARTS.has(name),
    level: /^h[1-6]$/.test(name) ? Number(name[1]) : 0,
  };
}

/** The common tags, described once for all pages. */
const KNOWN = new Map(
  [TABLE_PARTS, PREFORMATTED, BLOCKS, EMPTY, SILENT, IN_HEAD, APART, names('a abbr b body code em i span strong time')]
    .flatMap((set) => [...set])
    .map((name) => [name, describe(name)]),
);

export function tagNamed(name: string): Tag {
  return KNOWN.get(name) ?? describe(name);
}
