// What the engines are asked for a topic.

/** By the topic's script. Han alone may be Chinese or Japanese. */
const LANGUAGES: readonly { script: RegExp; language: string | undefined; seekers: string[] }[] = [
  { script: /[\p{sc=Hiragana}\p{sc=Katakana}]/u, language: 'ja', seekers: ['RSS フィード', 'ブログ'] },
  { script: /\p{sc=Hangul}/u, language: 'ko', seekers: ['RSS 피드', '블로그'] },
  { script: /\p{sc=Han}/u, language: 'zh', seekers: ['RSS 订阅', '博客', 'ブログ'] },
  { script: /\p{sc=Cyrillic}/u, language: 'ru', seekers: ['RSS лента', 'блог'] },
];
const OTHERWISE = { language: undefined, seekers: ['RSS feed', 'blog'] };

export interface Queries {
  texts: string[];
  language: string | undefined;
}

export function queriesFor(topic: string): Queries {
  const { language, seekers } = LANGUAGES.find(({ script }) => script.test(topic)) ?? OTHERWISE;
  return { language, texts: [topic, ...seekers.map((seeker) => `${topic} ${seeker}`)] };
}
