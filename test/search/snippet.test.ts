import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutPassage } from '../../src/search/passage.ts';
import type { Hit } from '../../src/search/result.ts';
import { bestWindow } from '../../src/search/windows.ts';
import type { StoredDocument } from '../../src/store/stored-document.ts';
import { corpus } from './corpus.ts';

const marked = ({ snippet, highlights }: Hit) => highlights.map(([from, to]) => snippet.slice(from, to));
const filler = 'Nothing of note is said here. '.repeat(400);

async function hitFor(query: string, page: string | Partial<StoredDocument>) {
  return (await (await corpus({ page })).find(query)).hits[0];
}

test('highlights cover what was written, in every script', async () => {
  const { find } = await corpus({
    page: '🍮 Ｗｉｆｉ, cre\u0300me brûlée, ﬁles, насо́сы, ｺﾝﾋﾟｭｰﾀ, 𠮷野家の新幹線と線路, C++ and max_wal_size.',
  });
  const cases = {
    wifi: ['Ｗｉｆｉ'],
    'creme brulee': ['cre\u0300me', 'brûlée'],
    file: ['ﬁles'],
    насосов: ['насо́сы'],
    コンピュータ: ['ｺﾝﾋﾟｭｰﾀ'],
    新干线: ['新幹線'],
    𠮷野: ['𠮷野'],
    'c++ and max_wal_size': ['C++', 'max_wal_size'],
  };
  for (const [query, shown] of Object.entries(cases)) expect(marked((await find(query)).hits[0]), query).toEqual(shown);
});

test('a phrase is highlighted whole, and its words alone are not', async () => {
  const hit = await hitFor('"heat pump"', `Heat and a pump. ${filler}The heat\n  pump gives heat.`);
  expect([hit.snippet, marked(hit)]).toEqual(['The heat pump gives heat.', ['heat pump']]);
});

test('the snippet is where most of the words are, under its heading', async () => {
  const parts = [`Intro\nA pump. ${filler}\n`, `Repairs\n${filler}Bleed the pump valve. ${filler}\n`, 'End\nA valve.'];
  const headings = ['Intro', 'Repairs', 'End'].map((title, at) => {
    return { level: 2, title, anchor: `s${at}`, offset: parts.slice(0, at).join('').length };
  });
  const hit = await hitFor('pump valve', { text: parts.join(''), headings });
  expect(hit.snippet).toMatch(/^Bleed the pump valve\. Nothing .*[.…]$/);
  expect(hit.section).toEqual({ title: 'Repairs', anchor: 's1' });
});

test('a match far into a sentence is shown, with an ellipsis at each cut', async () => {
  const hit = await hitFor('pump', `${'word '.repeat(500)}pump ${'word '.repeat(500)}`);
  expect(hit.snippet).toMatch(/^…word( word)+ pump( word)+…$/);
  expect(marked(await hitFor('贸易', `${'文本'.repeat(5000)}贸易${'文本'.repeat(5000)}`))).toEqual(['贸易']);
});

test('with no match in the text, the description or the opening is shown', async () => {
  const described = await hitFor('pump', { title: 'Pump', description: 'All about pumps.', text: filler });
  expect([described.snippet, marked(described)]).toEqual(['All about pumps.', ['pumps']]);
  expect((await hitFor('pump', { title: 'Pump', text: `\n Opening. ${filler}` })).snippet).toMatch(
    /^Opening\. Nothing/,
  );
});

test("a page's own limit on snippets is kept", async () => {
  const text = `${filler}Here is the pump that we spoke of earlier. ${filler}`;
  const short = await hitFor('pump', { text, maxSnippet: 25 });
  expect([short.snippet.length <= 25, marked(short)]).toEqual([true, ['pump']]);
  const none = await hitFor('pump', { text, description: 'A pump.', maxSnippet: 0 });
  expect(none).toMatchObject({ snippet: '', highlights: [] });
});

test('a text that changed after it was indexed still gets true highlights', async () => {
  const { find, stored } = await corpus({ page: `${filler} pump` });
  Object.assign(stored.get(1) ?? {}, { text: 'Now the pump is first.' });
  expect(marked((await find('pump')).hits[0])).toEqual(['pump']);
});

test('a passage is one line within its length, and splits no character', () => {
  const pieces = fc.array(fc.constantFrom('word', ' ', '\n', '. ', '。', '語', '𠮷', '\u001b'), {
    maxLength: 99,
    size: 'max',
  });
  const holds = (parts: string[], at: number, lead: number, length: number) => {
    const passage = cutPassage(parts.join(''), parts.slice(0, at).join('').length, lead, length);
    expect(passage.length).toBeLessThanOrEqual(length);
    expect(passage).not.toMatch(/[\p{Cc}\p{Cs}]/u);
  };
  fc.assert(fc.property(pieces, fc.nat(99), fc.nat(30), fc.integer({ min: 1, max: 60 }), holds), {
    seed: 1,
    numRuns: 2000,
  });
});

test('the best window is as good as any', () => {
  const list = fc.uniqueArray(fc.nat(80)).map((positions) => positions.sort((a, b) => a - b));
  const holds = (terms: [number[], number][], width: number) => {
    const weightIn = (from: number, to: number) =>
      terms.reduce(
        (sum, [positions, weight]) => sum + (positions.some((at) => at >= from && at <= to) ? weight : 0),
        0,
      );
    const { weight, first, last } = bestWindow(
      terms.map(([positions]) => Int32Array.from(positions)),
      terms.map(([, own]) => own),
      width,
    );
    expect(weight).toBe(Math.max(...Array.from({ length: 81 }, (_, from) => weightIn(from, from + width - 1))));
    expect([weightIn(first, last), last - first < width]).toEqual([weight, true]);
  };
  fc.assert(fc.property(fc.array(fc.tuple(list, fc.nat(5))), fc.integer({ min: 1, max: 12 }), holds), {
    seed: 1,
    numRuns: 300,
  });
});
