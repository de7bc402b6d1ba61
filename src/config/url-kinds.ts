// How `scope.rules` and `scope.rewrites` are written.
import { compileRewrite } from '../url/rewrites.ts';
import { compileRules } from '../url/rules.ts';
import { anyText, type Kind, listOf } from './kinds.ts';

function checkedList(expected: string, check: (entries: string[]) => unknown): Kind<string[], readonly string[]> {
  const list = listOf(anyText(expected), expected);
  return {
    ...list,
    read(raw) {
      const entries = list.read(raw);
      if (entries) check(entries);
      return entries;
    },
  };
}

export const rules: Kind<string[], readonly string[]> = checkedList(
  'a list of "+PATTERN", "-PATTERN", "> HOST", "<" and "[NAME]"',
  compileRules,
);

export const rewrites: Kind<string[], readonly string[]> = checkedList(
  'a list of "PATTERN => REPLACEMENT"',
  (entries) => entries.map(compileRewrite),
);
