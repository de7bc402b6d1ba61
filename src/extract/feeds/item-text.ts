import { fragmentText } from '../html/fragment-text.ts';
import type { FeedItem } from './feed.ts';

/** Where an excerpt stops: "…", "[...]", and perhaps "Continue reading" and the title after it. */
const EXCERPT_END = /(?:…|\.\.\.)(?![\s\S]*(?:…|\.\.\.))[\s\S]*|\b(?:continue reading|read more)\b[\s\S]*/i;
const LONGEST_EXCERPT_END = 300;
/** The line that WordPress's SEO plugins add to both summary and content. */
const CREDIT = /^The post .{1,400} (?:appeared first|first appeared) on .{1,200}$/m;

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

function holds(content: string, summary: string): boolean {
  const excerpt = summary.replace(CREDIT, '');
  const tail = Math.max(excerpt.length >> 2, excerpt.length - LONGEST_EXCERPT_END);
  const letters = lettersOf(excerpt.slice(0, tail) + excerpt.slice(tail).replace(EXCERPT_END, ''));
  return letters === '' ? content.includes(summary) : lettersOf(content).includes(letters);
}

/** An item's plain text, a line for each block: its content, after its summary if that says something else. */
export function itemText(item: FeedItem): string {
  const [summary, content] = [fragmentText(item.summary ?? ''), fragmentText(item.content ?? '')];
  if (summary === '' || content === '') return content || summary;
  return holds(content, summary) ? content : `${summary}\n${content}`;
}
