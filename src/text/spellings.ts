type Rewrite = [pattern: RegExp, replacement: (found: string) => string];

const MOST_SPELLINGS = 12;
const SMALL = 'ァィゥェォャュョッ';
const LARGE = 'アイウエオヤユヨツ';
const FOR_VU: Record<string, string> = { ヴァ: 'バ', ヴィ: 'ビ', ヴ: 'ブ', ヴェ: 'ベ', ヴォ: 'ボ' };
const WITH_VU = Object.fromEntries(Object.entries(FOR_VU).map(([vu, plain]) => [plain, vu]));

/** The ways in which one loan word is written in katakana. */
const LOAN_WORD: Rewrite[] = [
  // サーバー and サーバ, インターフェース and インタフェース. Short words differ by it: ビール, ビル.
  [/(?<=...)ー$/g, () => ''],
  [/(?<=..[^ー])ー(?=..)/, () => ''],
  // メール and メイル.
  [/(?<=[ェエケセテネヘメレゲゼデベペ])ー(?=.)/g, () => 'イ'],
  [/(?<=[ェエケセテネヘメレゲゼデベペ])イ(?=.)/g, () => 'ー'],
  // ウィルス and ウイルス, キャノン and キヤノン.
  [/[ァィゥェォャュョッ]/g, (small) => LARGE[SMALL.indexOf(small)]],
  [
    /(?<=[ウフ])[アイエオ]|(?<=[テデ])イ|(?<=[シジチ])エ|(?<=[キシチニヒミリギジビピ])[ヤユヨ]/g,
    (large) => SMALL[LARGE.indexOf(large)],
  ],
  // ヴァイオリン and バイオリン.
  [/ヴ[ァィェォ]?/g, (vu) => FOR_VU[vu]],
  [/[バビベボ](?!.*ヴ)/, (plain) => WITH_VU[plain]],
];

/** A verb's last kana, by the row that it changes in: 書く, 書きます, 書いた. */
const VERB_ENDINGS = [
  'くきかけこい',
  'ぐぎがげごい',
  'すしさせそ',
  'つちたてとっ',
  'ぶびばべぼん',
  'むみまめもん',
  'るりられろっ',
  'ういわえおっ',
];
const KOREAN_ENDING =
  /(?<=..)(?:에서는|에서도|에게서|으로는|에서|에게|에는|에도|한테|으로|부터|까지|보다|처럼|이란|이다|입니다|합니다|했다|한다|하는|하기|하다|[은는이가을를의에와과도로만])$/u;
const AFTER_ANY_SYLLABLE = /^(?:에(?:서|게)?[는도]?|한테|부터|까지|처럼|입니다)$/;

/** Other ways to write a folded word of an unspaced script, the nearest first. `isAlone` if spaces set it apart. */
export function otherSpellings(word: string, isAlone: boolean): string[] {
  const spellings = new Set([
    word,
    ...withoutParticle(word),
    ...repetitions(word),
    ...withOtherKe(word),
    ...inflections(word),
  ]);
  // Shorter words would turn up inside unrelated ones: タイ in したい.
  const isKana = /^(?:[ぁ-ゖー]{3,}|[ァ-ヴー]{3,})$/.test(word) || (isAlone && /^[ぁ-ゖ]{2}$/.test(word));
  if (isKana) spellings.add(inOtherKana(word));
  // The loop also meets what it adds, so rewrites combine.
  for (const spelling of spellings) {
    if (spellings.size > MOST_SPELLINGS || !/^[ァ-ヴー]{3,}$/.test(spelling)) continue;
    for (const [pattern, replacement] of LOAN_WORD) spellings.add(spelling.replace(pattern, replacement));
    if (spelling === word) for (const longer of withLongVowel(word)) spellings.add(longer);
  }
  return [...spellings].slice(1, MOST_SPELLINGS + 1);
}

/** After one syllable, only a particle that agrees with it in sound is taken for one: 물을 has one, 마을 none. */
function withoutParticle(word: string): string[] {
  const stem = word.replace(KOREAN_ENDING, '');
  if (!/^[가-힣]{2,4}$/.test(word)) return [stem];
  const [noun, ending] = [word[0], word.slice(1)];
  const isClosed = noun.normalize('NFD').length === 3;
  // Many nouns end in 이 (종이), so it only gives way to other particles.
  if (isClosed && ending === '이') return [...'은을에의도'].map((particle) => noun + particle);
  return (isClosed ? /^(?:은|을|으로)$/ : /^(?:는|를)$/).test(ending) || AFTER_ANY_SYLLABLE.test(ending)
    ? [noun]
    : [stem];
}

/** インタフェース as インターフェース. One at the end needs no spelling, since the word is found within it. */
function withLongVowel(word: string): string[] {
  return [...word.matchAll(/(?<=..)[タダザバパャサ](?=[^ーッン]..)/g)].map(
    ({ index }) => `${word.slice(0, index + 1)}ー${word.slice(index + 1)}`,
  );
}

/** 人々 and 人人, いすゞ and いすず. */
function repetitions(word: string): string[] {
  const unvoiced = (kana: string): string => kana.normalize('NFD')[0];
  const voiced = (kana: string): string => `${unvoiced(kana)}\u3099`.normalize('NFC');
  const spelledOut = word
    .replace(/(.)々/gu, '$1$1')
    .replace(/([ぁ-ヺ])([ゝゞヽヾ])/g, (_, kana, mark) => kana + (/[ゞヾ]/.test(mark) ? voiced(kana) : unvoiced(kana)));
  const marked = word.replace(/(\p{sc=Han})\1/gu, '$1々');
  const kanaMarked = word.replace(/(?<=([ぁ-ゖ]))[ぁ-ゖ]/g, (kana, before) =>
    kana === unvoiced(before) ? 'ゝ' : kana === voiced(before) ? 'ゞ' : kana,
  );
  return [spelledOut, marked, kanaMarked];
}

/** 三ヶ月, 三カ月 and 三か月; 霞ヶ関 and 霞が関. The small kana are folded to large ones. */
function withOtherKe(word: string): string[] {
  const ke = /(?<=^|\p{sc=Han})[ケカか](?=[月所国年条])|(?<=\p{sc=Han})[ケが](?=\p{sc=Han})/u;
  return [...'ケカかが'].map((kana) => word.replace(ke, kana));
}

function inflections(word: string): string[] {
  // 食べる is found by 食べ, and 新しい by 新し.
  if (/^\p{sc=Han}+[ぁ-ゖ]+[るい]$/u.test(word)) return [word.slice(0, -1)];
  if (!/^\p{sc=Han}[ぁ-ゖ]$/u.test(word)) return [];
  const row = VERB_ENDINGS.find((endings) => endings.slice(0, 2).includes(word.slice(-1)));
  return [...(row ?? '')].map((ending) => word.slice(0, -1) + ending);
}

/** Hiragana as katakana, and katakana as hiragana. */
export function inOtherKana(text: string): string {
  return text.replace(/[ぁ-ゖァ-ヶ]/g, (kana) =>
    String.fromCharCode(kana.charCodeAt(0) + (kana < 'ァ' ? 0x60 : -0x60)),
  );
}
