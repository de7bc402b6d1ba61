// The forms of a page, as a browser would send them.
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { Parser } from 'htmlparser2';
import type { FetchResponse } from '../protocol.ts';

export interface Form {
  /** Its id and its name. */
  names: string[];
  action: string;
  charset: string;
  fields: [name: string, value: string][];
  /** The names of its password fields, and of the text field before the first. */
  passwords: string[];
  user: string | undefined;
}

const URL_ENCODED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

function charsetOf({ body, contentType = '' }: FetchResponse): string {
  const opening = Buffer.from(body.subarray(0, 2048)).toString('latin1');
  const label = /charset=["']?([\w-]+)/i.exec(`${contentType} ${opening}`)?.[1] ?? '';
  const charset = getBOMEncoding(body) ?? normalizeEncoding(label) ?? 'utf-8';
  return /^(?:utf-16|replacement)/.test(charset) ? 'utf-8' : charset;
}

export function formsIn(response: FetchResponse, url: string): Form[] {
  const charset = charsetOf(response);
  const forms: Form[] = [];
  let base = url;
  let open: Form | undefined;
  let hasButton = false;
  let select: [string, string] | undefined;
  let isFirstOption = false;

  function onControl(form: Form, type: string, name: string, attributes: Record<string, string>): void {
    const isChoice = type === 'checkbox' || type === 'radio';
    if (/^(?:button|reset|file|image)$/.test(type) || (isChoice && !('checked' in attributes))) return;
    if (type === 'submit' && hasButton) return;
    hasButton ||= type === 'submit';
    if (type === 'password') form.passwords.push(name);
    if (/^(?:text|email|tel)$/.test(type) && form.passwords.length === 0) form.user = name;
    const field: [string, string] = [name, attributes.value ?? (isChoice ? 'on' : '')];
    form.fields.push(field);
    [select, isFirstOption] = [type === 'select' ? field : undefined, true];
  }

  new Parser({
    onopentag(tag, attributes) {
      const { id, name, action, href, type, value } = attributes;
      if (tag === 'base' && href) base = URL.parse(href, url)?.href ?? base;
      else if (tag === 'form') {
        const target = (action && URL.parse(action, base)?.href) || url;
        open = { names: [id, name], action: target, charset, fields: [], passwords: [], user: undefined };
        forms.push(open);
        hasButton = false;
      } else if (tag === 'option' && select) {
        if (isFirstOption || 'selected' in attributes) select[1] = value ?? '';
        isFirstOption = false;
      } else if (open && name && !('disabled' in attributes) && /^(?:input|button|select)$/.test(tag)) {
        const byDefault = tag === 'input' ? 'text' : tag === 'button' ? 'submit' : tag;
        onControl(open, type?.toLowerCase() || byDefault, name, attributes);
      }
    },
    onclosetag(tag, isImplied) {
      // Old pages close a table cell around the form's opening tag, and browsers keep the form open.
      if (tag === 'form' && !isImplied) open = undefined;
    },
  }).end(legacyHookDecode(response.body, charset));
  return forms;
}

/** The body of a POST, with `values` in place of, or beside, the form's own. */
export function filledIn({ fields, charset }: Form, values: ReadonlyMap<string, string>): string {
  const encoded = (text: string): string => percentEncodeAfterEncoding(charset, text, URL_ENCODED, true);
  return [...fields.filter(([name]) => !values.has(name)), ...values]
    .map((field) => field.map(encoded).join('='))
    .join('&');
}
