// regex-normalize.xml, as entries of `scope.rewrites`.
import type { Dialect } from '../regex/escapes.ts';
import { translateRegex, translateSubstitution } from '../regex/translate.ts';
import { placeOf, type Remark, readingPattern } from './text.ts';
import { childOf, readXml } from './xml.ts';

/** How 1.2's rule for session ids starts. With no word boundary it also takes the end of `newsid=5`. */
const GREEDY_SESSION_RULE = /^\(\[;_\]\?(?=\(\(\?i\)l\|)/;

export function readRewrites(path: string, dialect: Dialect, remarks: Remark[]): string[] {
  return readXml(path, 'regex-normalize').children.flatMap((rule) => {
    const where = placeOf(path, rule.line);
    const [pattern, substitution] = [childOf(rule, 'pattern'), childOf(rule, 'substitution')];
    const written = pattern?.text.trim();
    if (rule.name !== 'regex' || !pattern || !written || !substitution) {
      remarks.push({ where, message: 'a rule that is no <regex> with a <pattern> and a <substitution> is left out' });
      return [];
    }
    const mended = written.replace(GREEDY_SESSION_RULE, '(;?\\b_?');
    if (mended !== written) {
      remarks.push({ where, message: 'the rule for session ids is mended, so that ?newsid=5 does not become ?new' });
    }
    return readingPattern(path, pattern.line, written, () => {
      const translated = translateRegex(mended, dialect);
      const replacement = translateSubstitution(substitution.text.trim(), translated, dialect);
      return `${`${translated.source} => ${replacement}`.trim()} # ${where}`;
    });
  });
}
