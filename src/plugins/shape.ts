// Checks what a module exports, so that a mistake shows when it is loaded and not in the middle of a crawl.
import { isTable } from '../config/plugin-kinds.ts';
import { type LoadedPlugin, POINTS, type Point } from '../config/plugin-set.ts';
import { isPluginUrl } from '../url/url-normalizer.ts';
import type { Plugin } from './plugin.ts';

const OWN_FIELDS = /^(?:site|host|lang|type|tag|feed|date|after|before|title|url|constructor)$/;

type Part = Record<string, unknown>;

const isFunction = (value: unknown): boolean => typeof value === 'function';
const isText = (value: unknown, shape: RegExp): boolean => typeof value === 'string' && shape.test(value);
const isList = (value: unknown, shape: RegExp): value is string[] =>
  Array.isArray(value) && value.every((one) => isText(one, shape));

/** For the points that take an object: what it must be, and the test of that. The others take a function. */
const SHAPES: Partial<Record<Point, [expected: string, test: (part: Part) => boolean]>> = {
  protocol: [
    '{ schemes, fetch }, with schemes in lower case that Freshet does not fetch itself',
    ({ schemes, fetch }) =>
      isFunction(fetch) && isList(schemes, /^[a-z][a-z\d+.-]+$/) && schemes.every((one) => isPluginUrl(`${one}:`)),
  ],
  parser: [
    '{ mediaTypes, parse }, with media types and any endings in lower case, like "text/calendar" and "ics"',
    ({ mediaTypes, endings = [], parse }) =>
      isFunction(parse) && isList(mediaTypes, /^[a-z]+\/(?:\*|[a-z\d_.+-]+)$/) && isList(endings, /^[a-z\d][a-z\d.]*$/),
  ],
  indexingFilter: [
    '{ fields, filter }, with field names of lower-case letters, digits and "_" that queries do not use already',
    ({ fields = [], filter }) =>
      isFunction(filter) && isList(fields, /^[a-z][a-z\d_]*$/) && !fields.some((name) => OWN_FIELDS.test(name)),
  ],
  responseFormat: [
    '{ name, contentType, render }',
    ({ name, contentType, render }) =>
      isFunction(render) && isText(name, /^[\w.-]+$/) && isText(contentType, /^[\w.+-]+\/[ -~]+$/),
  ],
};

export function pluginIn(exported: unknown): Plugin {
  if (!isTable(exported) || !isText(exported.id, /^[a-z][a-z\d-]*$/)) {
    throw new Error('its default export must be an object with an id of lower-case letters, digits and hyphens');
  }
  if (exported.setup !== undefined && !isFunction(exported.setup)) throw new Error('its setup must be a function');
  return exported as unknown as Plugin;
}

export function checkedParts(given: object): LoadedPlugin['parts'] {
  const parts = Object.entries(given).filter(([, part]) => part !== undefined);
  if (parts.length === 0) throw new Error(`it fills no extension point; they are ${POINTS.join(', ')}`);
  for (const [name, part] of parts) {
    const point = POINTS.find((one) => one === name);
    if (!point) throw new Error(`${name} is no extension point; they are ${POINTS.join(', ')}`);
    const [expected, test] = SHAPES[point] ?? ['a function'];
    if (!(test ? isTable(part) && test(part) : isFunction(part))) throw new Error(`its ${point} must be ${expected}`);
  }
  return Object.fromEntries(parts);
}
