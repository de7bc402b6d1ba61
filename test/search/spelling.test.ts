import { expect, test, vi } from 'vitest';
import { corpus } from './corpus.ts';

const copies = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`${text}${at}`, text]));
const PAGES = {
  bicycle: 'The bicycle has a chain. Hello, crème brûlée and marmalade.',
  pump: { text: 'A heat pump warms the house. Error ERR-4012, max_wal_size.', tags: ['home'] },
  russian: 'Привет! Хлеб, объект, барабан и ёлка. Это жизнь. Насосы не работают в доме.',
  japanese: '東京の新幹線',
  sloppy: 'recieve letters',
  ...copies(40, 'receive horse'),
};

async function expectCorrections(cases, options = {}) {
  const { find } = await corpus(PAGES);
  const found = {};
  for (const query of Object.keys(cases)) found[query] = (await find(query, options)).didYouMean;
  expect(found).toEqual(cases);
}

test('a mistyped word is mended, and the rest stays as typed', () =>
  expectCorrections({
    bicylce: 'bicycle',
    'Bicylce  CHIAN?': 'Bicycle  CHAIN?',
    marmelede: 'marmalade',
    brullee: 'brûlée',
    нососы: 'насосы',
    '+"heat pmup" (warms OR cools) tag:home -zebra': '+"heat pump" (warms OR cools) tag:home -zebra',
    max_wal_sise: 'max_wal_size',
    '東京 bicylce': '東京 bicycle',
  }));

test('what is found, or is no word, is left alone', () => {
  const queries = [
    'bicycle',
    'bicycles',
    'насосов',
    'ERR-4013',
    'ERT-4012',
    '4021',
    'tag:hoem',
    'bicyl*',
    '新幹綿',
    'qzqzqzq',
  ];
  return expectCorrections(Object.fromEntries(queries.map((query) => [query, undefined])));
});

test('a rare word gives way to a much commoner one, unless the other words vouch for it', () =>
  expectCorrections({ recieve: 'receive', 'recieve letters': undefined, 'house pump': undefined }));

test('the other words and the filters choose between corrections', () =>
  expectCorrections({
    hoose: 'horse',
    'hoose pump': 'house pump',
    'hoose tag:home': 'house tag:home',
    'bicylce tag:home': undefined,
  }));

test('a word in the wrong keyboard layout is read in the other', () =>
  expectCorrections({
    ghbdtn: 'привет',
    'Ghbdtn,': 'Привет,',
    '[kt,': 'хлеб',
    'j,]trn': 'объект',
    ',fhf,fy': 'барабан',
    '`krf': 'ёлка',
    ';bpym': 'жизнь',
    '"nj ;bpym': 'Это жизнь',
    'yfcjcs yt hf,jnf.n d ljvt': 'насосы не работают в доме',
    '"ghbdtn" type:html': '"привет" type:html',
    ghbdnt: 'привет',
    руддщ: 'hello',
    'ф руфе згьз': 'a heat pump',
  }));

test('a missing or stray space is mended', () =>
  expectCorrections({ heatpump: 'heat pump', 'marma lade': 'marmalade', pumpchain: undefined }));

test('in a sentence, a word that no page has is replaced only by a close one or one that fits', () =>
  expectCorrections({
    'does the bicycle have a morse': undefined,
    'does the bicycle have a hosre': 'does the bicycle have a horse',
    'which heat pump cools the rouse and the bicycle': 'which heat pump cools the house and the bicycle',
    thebicycle: undefined,
  }));

test('a correction must find something under the same rule for words', () =>
  expectCorrections({ 'bicylce pump': undefined, 'bicylce chain': 'bicycle chain' }, { match: 'all' }));

test('the hits are those of the query as typed', async () => {
  expect(await (await corpus(PAGES)).find('bicylce pump')).toMatchObject({ total: 1, didYouMean: 'bicycle pump' });
});

test('known words cost no further query', async () => {
  const { find, parts } = await corpus(PAGES);
  const asked = [vi.spyOn(parts.index, 'search'), vi.spyOn(parts.index, 'similar')];
  await find('horse');
  await find('what warms the house?');
  expect(asked.map(({ mock }) => mock.calls.length)).toEqual([2, 0]);
});
