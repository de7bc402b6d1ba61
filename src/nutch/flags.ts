/** The options of `nutch crawl`: what to type here, given the value that followed, and why. */
export const CRAWL_FLAGS: Record<string, { value: string; mend(value: string): string; why: string }> = {
  depth: {
    value: 'N',
    mend: (rounds) => `--depth ${/^[1-9]\d*$/.test(rounds) ? Number(rounds) - 1 : 'N-1'}`,
    why: 'Nutch counts rounds from 1, and Freshet counts links from 0, with no limit unless one is given',
  },
  topN: {
    value: 'N',
    mend: () => '--max-pages with N times the rounds',
    why: 'Freshet has no rounds, so the budget is for a whole seed, and the best scores are still fetched first',
  },
  threads: {
    value: 'N',
    mend: (threads) => `--set fetch.concurrency=${threads}`,
    why: 'That is how many hosts are fetched from at once',
  },
  dir: { value: 'DIR', mend: (folder) => `--data ${folder}`, why: 'Run again with the same folder, a crawl goes on' },
  solr: {
    value: 'URL',
    mend: () => 'freshet export',
    why: 'Freshet has an index of its own, and its export feeds another',
  },
};

/** One line for all of Nutch's options on a command line. */
export function mendForFlags(args: readonly string[]): string {
  const mends = args.flatMap((arg, at) => {
    const name = /^-(\w+)$|^--(topN|threads|dir|solr)$/.exec(arg)?.slice(1).find(Boolean) ?? '';
    if (!Object.hasOwn(CRAWL_FLAGS, name)) return [];
    const { value, mend, why } = CRAWL_FLAGS[name];
    return `For Nutch's ${arg}, use ${mend(args[at + 1] ?? value)}. ${why}.`;
  });
  return `${mends.join(' ')} A folder of seed lists follows --seeds.`;
}
