import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeText, segment } from '../../src/text/analyze.ts';

test('words are given as written, and terms as the index has them', () => {
  expect(analyzeText('Running C++, 國際')).toEqual({
    words: ['Running', 'C++', '國際'],
    terms: ['run', 'c++', '国', '国际', '际'],
  });
});

test('a number is parted from its measure word', () => {
  expect(segment('这是一个问题。')).toEqual(['这', '是', '一', '个', '问题', '。']);
});

test('segments join up to the text without its spaces', () => {
  const pieces = fc.constantFrom(...'国際贸易のですカー。 -_a1é㍿𠮷', 'ｶﾞ', 'C++', '\n');
  const joins = (parts: string[]) => {
    const text = parts.join('');
    expect(segment(text).join('')).toBe(text.replace(/\s/g, ''));
  };
  fc.assert(fc.property(fc.array(pieces, { maxLength: 20, size: 'max' }), joins), { seed: 8, numRuns: 500 });
});
