// Crawls the same manuals with Freshet and with Scrapy, in turns. Usage: node bench/crawl/run.mjs [ROUNDS]
import { execFile, execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const FRESHET = here('../../dist/cli/main.js');
const rounds = Number(process.argv[2] ?? 3);

function pythonWithScrapy() {
  const prefix = process.env.SCRAPY_PREFIX ?? join(homedir(), '.cache', 'freshet', 'scrapy');
  if (!existsSync(join(prefix, 'bin', 'scrapy'))) {
    console.error(`Installing Scrapy from conda-forge into ${prefix}`);
    execFileSync('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', 'scrapy'], {
      stdio: 'inherit',
    });
  }
  return join(prefix, 'bin', 'python');
}

const python = pythonWithScrapy();
const sites = fork(here('sites.mjs'));
sites.on('exit', (code) => code && process.exit(code));
const [{ seeds, pages, bytes }] = await once(sites, 'message');

async function measured(...command) {
  const { stderr } = await promisify(execFile)(python, [here('../measure.py'), ...command]);
  sites.send('count');
  const [{ pagesServed }] = await once(sites, 'message');
  return { ...JSON.parse(stderr.trim().split('\n').at(-1)), pagesServed };
}

async function freshet() {
  const data = mkdtempSync(join(tmpdir(), 'freshet-bench-'));
  const command = (...args) => [FRESHET, '--data', data, '--json', ...args];
  const figures = await measured(process.execPath, ...command('crawl', ...seeds));
  const status = JSON.parse(execFileSync(process.execPath, command('status')));
  if (status.unindexed > 0) throw new Error('the crawl ended before its pages were indexed');
  const diskMb = readdirSync(data).reduce((sum, name) => sum + statSync(join(data, name)).size, 0) / 2 ** 20;
  rmSync(data, { recursive: true });
  return { ...figures, note: `${status.pages} distinct pages searchable, ${diskMb.toFixed(0)} MB on disk` };
}

const scrapy = () => measured(python, here('spider.py'), ...seeds);
const version = execFileSync(python, ['-c', 'import scrapy; print(scrapy.__version__)']).toString().trim();
console.log(`${pages} pages (${(bytes / 2 ** 20).toFixed(0)} MB) on ${seeds.length} hosts`);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}, Scrapy ${version}`);

const runs = { Freshet: [], Scrapy: [] };
for (let round = 0; round < rounds; round++) {
  for (const [name, crawl] of Object.entries({ Freshet: freshet, Scrapy: scrapy })) {
    const run = await crawl();
    runs[name].push(run);
    const cost = `${run.wall.toFixed(1)} s, ${run.cpu.toFixed(1)} CPU s, ${run.peakMb.toFixed(0)} MB`;
    console.log(`${name.padEnd(8)} ${run.pagesServed} pages in ${cost}${run.note ? `; ${run.note}` : ''}`);
  }
}
sites.disconnect();

const medianWall = (name) => runs[name].map(({ wall }) => wall).sort((a, b) => a - b)[rounds >> 1];
const [ours, theirs] = [medianWall('Freshet'), medianWall('Scrapy')];
const peak = Math.max(...runs.Freshet.map(({ peakMb }) => peakMb));
console.log(
  `Median: Freshet ${ours.toFixed(1)} s, Scrapy ${theirs.toFixed(1)} s, ratio ${(ours / theirs).toFixed(2)}; Freshet's peak ${peak.toFixed(0)} MB`,
);
