// What a list page has beside its items.
import { zonesByMenus } from '../html/menus.ts';
import { type Block, type Box, holds, type Outline } from '../html/outline.ts';
import type { PlacedLink } from './list-links.ts';

const ARROWS = '[\\s<>«»‹›←→…·.\\[\\]()【】+]*';
const wholly = (words: string): RegExp => new RegExp(`^${ARROWS}(?:(?:${words})${ARROWS})?$`, 'iu');

const PAGER_TEXT = wholly(
  '(?:page )?\\d{1,3}|(?:next|prev(?:ious)?|first|last|older|newer)(?: (?:page|posts|entries|articles))?|home|(?:back to )?top|' +
    'weiter|zurück|suivant|précédent|siguiente|anterior|назад|впер[её]д|(?:следующая|предыдущая)(?: страница)?|' +
    '[上下]一?[页頁]|[首尾末][页頁]|[次前](?:へ|のページへ?|の\\d+件)|最[初後]へ?',
);
const MORE_TEXT = wholly(
  '(?:read|learn|see|view|show|find out) (?:more|all|on|(?:the )?(?:full )?(?:post|article|story)|details)|continue reading.*|more|details|' +
    'view|read|here|link|permalink|download|pdf|#|¶|weiterlesen|mehr(?: erfahren)?|lire la suite|en savoir plus|leer más|leggi tutto|' +
    'подробнее|читать(?: далее| дальше| полностью)?|далее|(?:查看|了解)?(?:更多|详情|詳情|详细)|查看|(?:阅读|閱讀)(?:全文|更多)|下载|' +
    '続きを読む|もっと見る|詳しくはこちら|詳細(?:はこちら|を見る)?|こちら',
);
const COMMENTS_TEXT = wholly(
  '(?:\\d+|no|leave a|add a?) ?(?:comments?|repl(?:y|ies)|kommentare?|commentaires?|комментари\\S+|条评论)|(?:comments?|комментарии|评论|コメント) ?\\(?\\d*',
);
const PAGER_URL = /\/page\/\d+\/?$|[?&](?:page[dn]?|pageno|pagenum|pagen_\d|offset|start)=\d+|\/index[_-]\d+\.\w+$/i;
const INDEX_URL =
  /\/(?:tags?|categor(?:y|ies)|authors?|label)\/[^/]*\/?$|\/(?:19|20)\d\d\/\d\d?\/?$|[?&](?:tag|cat|author|replytocom|share)=[^&]*$|#(?:comments?|respond|disqus_thread)\b/i;
const SHARE_URL =
  /^https?:\/\/(?:[\w-]+\.)*(?:(?:twitter|x)\.com\/(?:intent|share)|facebook\.com\/(?:sharer?|dialog)|linkedin\.com\/shar|pinterest\.com\/pin\/create|reddit\.com\/submit|t\.me\/share|wa\.me|whatsapp\.com\/send|vk\.com\/share|weibo\.com\/share|bsky\.app\/intent|hatena\.ne\.jp\/(?:entry|add)|line\.me\/lineit)/;
const SIDE_REL = /(?:^|\s)(?:tag|category|author|next|prev|previous|home|license|me)(?:\s|$)/i;
const SIDE_CLASS = /(?:^|[\s_-])(?:tag|author|avatar|share|comments?|page-numbers|page-link)(?:-link)?(?:\s|$)/i;
const PAGER_CLASS = /(?:^|[\s_-])(?:pagination|pager|paging|pagenavi?)(?:$|[\s_-])/i;

/** "Read more" and the like, which says nothing of its target. */
export function isMoreText(text: string): boolean {
  return MORE_TEXT.test(text);
}

/** A pager, or a link to a tag, an author, comments or a service for sharing. */
export function isSideLink({ raw, classes, box }: PlacedLink, url: string, text: string): boolean {
  const isLabel = text.length < 20;
  return (
    SIDE_REL.test(raw.rel ?? '') ||
    SIDE_CLASS.test(classes) ||
    SHARE_URL.test(url) ||
    INDEX_URL.test(url) ||
    (isLabel && (PAGER_URL.test(url) || PAGER_CLASS.test(`${box.classes} ${box.parent?.classes}`))) ||
    (text !== '' && !isMoreText(text) && PAGER_TEXT.test(text)) ||
    (text !== '' && !isMoreText(text) && COMMENTS_TEXT.test(text))
  );
}

/** For each box, whether it lies in a menu, a footer or a sidebar. */
export function boxesAside(outline: Outline, headline: Block | undefined): boolean[] {
  const zones = zonesByMenus(outline, headline);
  const page = outline.boxes[0] as Box;
  const aside: boolean[] = [];
  for (const box of outline.boxes) {
    const { role, parent } = box;
    const wrapsContent = box.holdsMain || (headline !== undefined && holds(box, headline.box));
    // A wrapper may be named for the sidebar in it.
    const isLayout = wrapsContent || (box.tag.name !== 'aside' && box.weight * 3 > page.weight * 2);
    const isSide = (role === 'aside' || role === 'comments') && !isLayout;
    const isMenu =
      box.first === box.end ? role === 'menu' : zones[box.first] === 'menu' && zones[box.end - 1] === 'menu';
    const isWhollyMenu = isMenu && !wrapsContent && role !== 'none';
    aside.push(isSide || isWhollyMenu || (parent !== undefined && (aside[parent.index] as boolean)));
  }
  return aside;
}
