import type { Attributes } from '../selector.ts';
import type { Tag } from './tags.ts';

/** What an element's tag, ARIA role, class or id says that it is for. */
export type Role =
  | 'main'
  /** Navigation, breadcrumbs or a cookie banner, beyond doubt. */
  | 'menu'
  /** Named like a menu, as wrappers and a restaurant's dishes are too. */
  | 'menu-like'
  | 'header'
  | 'footer'
  | 'aside'
  | 'comments'
  /** What surrounds an article's words: captions, bylines, tags. */
  | 'furniture'
  | 'none';

const BY_ARIA = new Map<string, Role>([
  ['main', 'main'],
  ['navigation', 'menu'],
  ['menu', 'menu'],
  ['menubar', 'menu'],
  ['search', 'menu'],
  ['banner', 'header'],
  ['contentinfo', 'footer'],
  ['complementary', 'aside'],
  ['dialog', 'aside'],
  ['alertdialog', 'aside'],
  ['note', 'none'],
  ['doc-footnote', 'none'],
]);

const BY_TAG = new Map<string, Role>([
  ['main', 'main'],
  ['nav', 'menu'],
  ['search', 'menu'],
  ['header', 'header'],
  ['footer', 'footer'],
  ['aside', 'aside'],
  ['dialog', 'aside'],
  ['noscript', 'aside'],
  ['noframes', 'aside'],
  ['figure', 'furniture'],
  ['figcaption', 'furniture'],
]);

const part = (words: string): RegExp => new RegExp(`(?:^|-)(?:${words})(?:-|$)`);
const whole = (words: string): RegExp =>
  new RegExp(
    `^(?:(?:site|page|global|main|top|bottom|primary|md|wy)-?)?(?:${words})(?:-?(?:wrap|wrapper|container|area|inner))?$`,
  );

/** Tried in order on each class and id, written in lower case with hyphens. */
const BY_NAME: [RegExp, Role][] = [
  [whole('nav-?(?:header|footer|bar)|docnav|skip-?(?:links?|nav|to-content)'), 'menu'],
  [part('bread-?crumbs?|(?:cookies?|consent|gdpr)-?(?:banner|bar|notice|consent|law|popup|message|modal)'), 'menu'],
  [whole('footer|colophon'), 'footer'],
  [/^(?:(?:site|global|main|top)-?header|masthead)(?:-?(?:wrap|wrapper|container))?$/, 'header'],
  [part('(?:top|sub|side|main|site|global)?(?:nav|menu)(?:bar)?|navigation|pagination|pager|toolbar'), 'menu-like'],
  [part('comments?|commentlist|disqus|respond|replies'), 'comments'],
  [
    part(
      '(?:sphinx)?side-?bar|aside|rail|related|recommended|recommendations?|popular|trending|ticker|breaking-news|more-stories|' +
        'promos?|sponsored|ads?|advert|advertisement|advertising|banner|newsletter|subscribe|subscription|signup|share|' +
        'sharing|sharedaddy|social|modal|popup|cookies?|consent|footer|copyright|disclaimer|sr-only|visually-?hidden',
    ),
    'aside',
  ],
  [
    part('captions?|credits?|byline|author|bio|meta|metadata|dateline|date|timestamp|tags|gallery|slideshow|cta'),
    'furniture',
  ],
];

/** Names that tell of a state or a subject, such as `has-sidebar` or WordPress's `tag-social-media`. */
const NOT_A_ROLE =
  /(?:^|-)(?:has|with|without|no|not|and)-|^(?:is|tag|category|topic|section|module|format|js)-|-(?:open|closed|enabled|layout|embed)$/;

/** Documentation tools make a section's id from its title, which may be "Comments" or "Navigation". */
const SECTION_CLASS = /\b(?:section|(?:ref)?sect\d|chapter|refentry|appendix|preface)\b/;

const CACHED_NAMES = 10_000;
/** How much of a class list or id is read. */
export const LONGEST_NAME = 500;
const rolesByNames = new Map<string, Role>();

function roleOfNames(names: string): Role {
  if (names.length > LONGEST_NAME) return 'none';
  let role = rolesByNames.get(names);
  if (role === undefined) {
    const words = names
      .replace(/([a-z])([A-Z])/g, '$1-$2')
      .toLowerCase()
      .replace(/[_-]+/g, '-')
      .split(/\s+/)
      .filter((word) => !NOT_A_ROLE.test(word));
    role = BY_NAME.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1] ?? 'none';
    if (rolesByNames.size >= CACHED_NAMES) rolesByNames.clear();
    // A copy, because a slice would keep its whole page in memory.
    rolesByNames.set(structuredClone(names), role);
  }
  return role;
}

interface Container {
  tag: Tag;
  classes: string;
  parent: Container | undefined;
}

function isInSection(parent: Container | undefined, reach: number): boolean {
  if (!parent || reach === 0) return false;
  return parent.tag.name === 'section' || SECTION_CLASS.test(parent.classes) || isInSection(parent.parent, reach - 1);
}

export function roleOf(tag: Tag, attributes: Attributes, classes: string, parent: Container): Role {
  const stated = BY_ARIA.get(attributes.get('role') ?? '');
  if (stated) return stated;
  // In a manual, a sidebar is a boxed part of the text.
  if (classes === 'sidebar' && isInSection(parent, 5)) return 'none';
  const byTag = BY_TAG.get(tag.name);
  if (byTag === 'aside' && /\b(?:footnote|topic|admonition|note)/.test(classes)) return 'none';
  if (byTag === 'header' && /\b(?:entry|post|article|card|section)/.test(classes)) return 'none';
  if (byTag) return byTag;
  const byClass = classes === '' ? 'none' : roleOfNames(classes);
  const id = attributes.get('id');
  if (id === undefined || id.includes('.') || tag.level > 0 || tag.name === 'dt') return byClass;
  if (SECTION_CLASS.test(classes)) return byClass;
  if ((tag.name === 'section' || classes === 'table') && isInSection(parent, 1)) return byClass;
  const byId = id === 'header' ? 'header' : roleOfNames(id);
  return byId === 'footer' || byClass === 'none' ? byId : byClass;
}

export function isHidden(tag: Tag, attributes: Attributes): boolean {
  const hidden = attributes.get('hidden');
  const style = attributes.get('style');
  if (hidden === undefined && style === undefined) return false;
  // Scripts reveal a whole body once it has loaded, and React streams content into `<div hidden id="S:1">`.
  if (tag.name === 'body' || tag.name === 'html' || attributes.get('id')?.startsWith('S:')) return false;
  if (hidden !== undefined && hidden !== 'until-found') return true;
  return /(?:^|[\s;])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i.test(style ?? '');
}
