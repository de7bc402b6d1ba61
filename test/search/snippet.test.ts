import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutPassage } from '../../src/search/passage.ts';
import type { Hit } from '../../src/search/result.ts';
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

test('highlights are the written words, wherever they stand among other scripts', async () => {
  const WRITTEN = {
    creme: ['Crème', 'CRE\u0300ME', 'ｃｒｅｍｅ', 'cre\u00adme'],
    file: ['ﬁles', 'filed'],
    елка: ['Ёлки', 'е\u0308лка', 'ёлко́й'],
    国际: ['國際', '国際'],
    𠮷: ['𠮷'],
    ガス: ['ｶﾞｽ', 'カ\u3099ス'],
    한국: ['한국', '한국'.normalize('NFD')],
    ไทย: ['ไทย'],
  };
  const piece = fc.constantFrom(...Object.values(WRITTEN).flat(), '👨‍🎨', '㍿', 'İ', 'ß', '\ufdfa', 'word');
  const spaced = fc.tuple(piece, fc.constantFrom(' ', '\n\n', '。', ' — ', '\u3000'));
  const texts = fc.sample(fc.array(spaced, { minLength: 1, maxLength: 12 }), { seed: 6, numRuns: 60 });
  const { find } = await corpus(
    Object.fromEntries(texts.map((pieces, at) => [at, `${at % 2 ? filler : ''}${pieces.flat().join('')}`])),
  );
  for (const [query, forms] of Object.entries(WRITTEN)) {
    const { hits } = await find(query, { limit: 60 });
    expect(hits).toHaveLength(texts.filter((pieces) => pieces.some(([own]) => forms.includes(own))).length);
    for (const hit of hits) {
      expect(marked(hit)).not.toEqual([]);
      expect(marked(hit)).toEqual(hit.snippet.match(new RegExp(forms.join('|'), 'g')));
    }
  }
});

test('a prefix is highlighted as the whole word or name', async () => {
  const { find } = await corpus({ page: `${filler}Run pg_dump to get data, apt-get or apt. Installing.` });
  const cases = { 'inst*': ['Installing'], 'pg_d*': ['pg_dump'], 'apt-g*': ['apt-get'] };
  for (const [query, shown] of Object.entries(cases)) expect(marked((await find(query)).hits[0]), query).toEqual(shown);
});

test('running text is shown rather than a table of contents', async () => {
  const contents = `Guide\nValves\n${'Other parts\n'.repeat(30)}`;
  const headings = [
    { level: 1, title: 'Guide', anchor: '', offset: 0 },
    { level: 2, title: 'Valves', anchor: 'valves', offset: contents.length },
  ];
  const hit = await hitFor('valve', { text: `${contents}Valves\nThey leak.\n${filler}`, headings });
  expect([hit.section?.anchor, hit.snippet.slice(0, 17)]).toEqual(['valves', 'Valves They leak.']);
});

test("of two passages, the one with the words in the query's order is shown", async () => {
  const hit = await hitFor('heat pump', `A pump gives heat. ${filler}A heat pump is quiet. ${filler}`);
  expect(hit.snippet).toMatch(/^A heat pump is quiet/);
});

test("a snippet's length goes by the page's script, not the query's", async () => {
  const lengthIn = async (around: string, word: string) =>
    (await hitFor(word, `${around.repeat(200)} ${word} ${around.repeat(200)}`)).snippet.length;
  expect(await lengthIn('文本', 'pump')).toBeLessThan(130);
  expect(await lengthIn('word ', '贸易')).toBeGreaterThan(200);
});
