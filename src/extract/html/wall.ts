import type { Metadata } from './metadata.ts';
import { type Block, type Box, type Outline, textOf, type Zone } from './outline.ts';
import { DEMAND, WALL_TITLE } from './wall-wordings.ts';

/** A page with more main text than this has something to say. Consent walls are the wordiest. */
const LARGEST_WALL = 3000;
/** The same, where neither title nor heading says that it is a wall. */
const LARGEST_UNNAMED_WALL = 1200;
/** Shorter lines are labels. */
const SENTENCE = 40;
/** How much other prose a wall may have: an explanation, or the first lines of what it hides. */
const EXPLANATION = 250;
/** The same, where its title says that it is a wall. */
const LONG_EXPLANATION = 700;
const LONGEST_DEMAND = 700;
const BLOCKS_READ = 200;
/** What the services that stop robots put in their own pages, but not in those that they let through. */
const CHALLENGE_MARK =
  /_cf_chl_opt|cf-browser-verification|anubis_challenge|ddos-guard\/js-challenge|captcha-delivery\.com|px-captcha|_Incapsula_Resource\?[^"]{0,200}incident_id|awsWafCookieDomainList|sgcaptcha|sucuri_cloudproxy_js|__jsl_clearance|acw_sc__v2|showcaptcha/;
const CAPTCHA_WIDGET = /class="(?:g-recaptcha|h-captcha|cf-turnstile|smart-captcha)/;

function isInForm(box: Box): boolean {
  // ASP.NET wraps whole pages in a form, so only the nearest boxes tell.
  return [box, box.parent, box.parent?.parent].some((near) => near?.tag.name === 'form' && near.weight < EXPLANATION);
}

function namesWall(title: string): boolean {
  return title.split(/\s[-–—·•»/]\s|[|_｜‹]|::/).some((part) => WALL_TITLE.test(part.trim()));
}

/** Whether the page is little more than a demand to sign in, prove humanity, consent or pay, or a refusal. */
export function isWall(html: string, outline: Outline, zones: Zone[], metadata: Metadata, title: string): boolean {
  const main: Block[] = [];
  let weight = 0;
  for (let index = 0; index < zones.length && weight <= LARGEST_WALL; index++) {
    if (zones[index] !== 'main') continue;
    main.push(outline.blocks[index] as Block);
    weight += (outline.blocks[index] as Block).weight;
  }
  if (weight > LARGEST_WALL) return false;

  const lineOf = (block: Block): string => (block.end - block.start > LONGEST_DEMAND ? '' : textOf(outline, block));
  const heading = main.find((block) => block.heading);
  const isNamed = namesWall(title) || (heading !== undefined && WALL_TITLE.test(lineOf(heading)));
  if (!isNamed && weight > LARGEST_UNNAMED_WALL) return false;
  const isDemand = (block: Block): boolean => DEMAND.test(lineOf(block));
  let prose = 0;
  for (const block of main) {
    const words = block.weight - block.linkWeight;
    if (words >= SENTENCE && !block.heading && !isInForm(block.box) && !isDemand(block)) prose += words;
    if (prose > (isNamed ? LONG_EXPLANATION : EXPLANATION)) return false;
  }
  const demands = main.some(isDemand);
  // A form at the very end of the text has no block of its own.
  const asksPassword = metadata.passwordFields.some((block) => (zones[block] ?? zones[block - 1]) === 'main');
  if (isNamed && (demands || asksPassword)) return true;
  if (prose > EXPLANATION) return false;
  if (demands || CHALLENGE_MARK.test(html)) return true;
  if (prose > 0) return isNamed && prose < EXPLANATION / 2;
  if (isNamed || asksPassword) return true;

  // With no text of its own, a page is what its banners and notices say.
  if (main.some((block) => !block.heading && block.weight > block.linkWeight)) return false;
  return (
    metadata.passwordFields.length > 0 ||
    CAPTCHA_WIDGET.test(html) ||
    outline.blocks.slice(0, BLOCKS_READ).some(isDemand)
  );
}
