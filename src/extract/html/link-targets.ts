import type { Attributes } from '../selector.ts';
import type { Tag } from './tags.ts';

/** A path or URL, and not a value such as `2024` or `ru`. */
const ADDRESS = /^(?:(?:https?:|ftp:|\.{0,2})\/\S|[^\s:]+\.[a-z][a-z\d]{1,4}(?:\?|$))/i;
const QUOTED = /['"]([^'"]{3,2000})['"]/g;

const ifAddress = (value: string | undefined): string | undefined => (value && ADDRESS.test(value) ? value : undefined);

/** The address in `location.href = '…'`, `window.open('…')` or `download('…')`. */
function addressInScript(script: string | undefined): string | undefined {
  return script ? [...script.matchAll(QUOTED)].find(([, value]) => ADDRESS.test(value))?.[1] : undefined;
}

function targetOf({ name }: Tag, attributes: Attributes): string | undefined {
  if (name === 'frame' || name === 'iframe') return attributes.get('src');
  if (name === 'option') return ifAddress(attributes.get('value'));
  const href = name === 'a' || name === 'area' ? attributes.get('href') : undefined;
  if (href && !/^\s*(?:#|javascript:)/i.test(href)) return href;
  const data = attributes.get('data-href') ?? attributes.get('data-url');
  return ifAddress(data) ?? addressInScript(attributes.get('onclick')) ?? addressInScript(href);
}

/** Where an element leads when it is clicked or picked, and the words that stand in if it has none. */
export function linkIn(tag: Tag, attributes: Attributes): { href: string; label: string } | undefined {
  const href = targetOf(tag, attributes);
  if (!href) return undefined;
  const labels = ['aria-label', 'title', 'alt', 'download'].map((name) => attributes.get(name));
  return { href, label: labels.find(Boolean) ?? '' };
}
