/** One line of at most `longest` characters. It is a copy: a slice would keep the whole page in memory. */
export function tidy(text: string, longest: number): string {
  let line = text.trim().slice(0, longest * 4);
  if (/[^\S ]| {2}|\p{Cc}/u.test(line)) line = line.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (line.length > longest) line = line.slice(0, longest).replace(/[\ud800-\udbff ]$/, '');
  return ` ${line}`.slice(1);
}

export const LONGEST_TITLE = 300;
export const LONGEST_DESCRIPTION = 1000;
