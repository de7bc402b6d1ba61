// Two simple pickers to measure against.
function editDistance(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    const next = [i];
    for (let j = 1; j <= b.length; j++)
      next[j] = Math.min(row[j] + 1, next[j - 1] + 1, row[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
    row = next;
  }
  return row[b.length];
}

const similarity = (a, b) => 1 - editDistance(a.toLowerCase(), b.toLowerCase()) / Math.max(a.length, b.length, 1);

function bestOf(links, scoreOf, threshold = -Infinity) {
  const [best] = links.map((link) => ({ href: link.href, score: scoreOf(link) })).sort((a, b) => b.score - a.score);
  return best?.score >= threshold ? best.href : undefined;
}

function partsOf(url) {
  const [, folder, name, ending = ''] = /^(.*\/)(.*?)(\.\w+)?$/.exec(URL.parse(url)?.pathname ?? '/') ?? ['', '', ''];
  return { folder, name, ending: ending.replace(/^\.(?:xlsx?|csv|zip)$/i, '.table'), isDated: /\d{4}/.test(name) };
}

export const nearestUrl = ({ stale, links }) => bestOf(links, ({ href }) => -editDistance(stale, href));

/** Name, folder, ending, presence of a date and text, multiplied, with nothing masked. */
export function plainProduct({ stale, staleText, links }) {
  const old = partsOf(stale);
  function scoreOf({ href, text }) {
    const { folder, name, ending, isDated } = partsOf(href);
    const kind = (ending === old.ending ? 1 : 0.2) * (isDated === old.isDated ? 1 : 0.5);
    const words = staleText && text ? similarity(staleText, text) : 1;
    return similarity(old.name, name) * (0.5 + 0.5 * similarity(old.folder, folder)) * kind * words;
  }
  return bestOf(links, scoreOf, 0.1);
}
