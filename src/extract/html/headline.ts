import { type Block, isMostlyLinks, type Outline, textOf } from './outline.ts';

const CANDIDATES = 100;

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[\s!-/:-@\u2010-\u2027]+/g, '');
}

/** The heading that names the page: the longest that its title repeats, else its first `<h1>` that is no link. */
export function headlineOf(outline: Outline, title: string): Block | undefined {
  const main = outline.boxes.find((box) => box.role === 'main');
  const inMain = main ? outline.blocks.slice(main.first, main.end) : [];
  // Beside an `<h1>` in the main part, one outside it is the site's name.
  const blocks = inMain.some(({ heading }) => heading?.level === 1) ? inMain : outline.blocks;
  const headings = blocks.filter(({ heading }) => heading && heading.level <= 3).slice(0, CANDIDATES);
  const wanted = lettersOf(title);
  let best: Block | undefined;
  let longest = wanted.length / 3;
  for (const block of headings) {
    if (block.end - block.start > title.length * 2) continue;
    const letters = lettersOf(textOf(outline, block));
    const length = letters.length * (block.heading?.level === 1 ? 1.1 : 1) * (isMostlyLinks(block) ? 0.8 : 1);
    if (length > longest && wanted.includes(letters)) [best, longest] = [block, length];
  }
  return best ?? headings.find((block) => block.heading?.level === 1 && !isMostlyLinks(block));
}
