import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ServedEngine } from '../../api.ts';
import { resolveConfig } from '../../config/resolve.ts';
import type { CrawlProgress, SourceOptions } from '../../crawl/reports.ts';
import { hasData } from '../../freshet.ts';
import { counted } from '../../server/readable.ts';
import { startServing } from '../../server/serving.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import { type SourceFlags, sourceOptionsOf } from '../options.ts';
import { progressLine, remindOfContact } from '../progress.ts';
import { seedsOf } from '../seeds.ts';
import { stopSignal } from '../stopping.ts';
import { note, showLive, styled } from '../terminal.ts';

function showProgress(progress: CrawlProgress): void {
  const { queued, fetched, failed } = progress;
  const resting = `Fetched ${counted(fetched, 'page')}, ${counted(failed, 'error')}. Waiting for pages to fall due.`;
  showLive(queued > 0 ? `Crawling: ${progressLine(progress)}` : resting);
}

async function serveUntilStopped(
  invocation: Invocation,
  engine: ServedEngine,
  options: SourceOptions & { seeds: string[]; signal: AbortSignal },
): Promise<void> {
  const { url, finished } = await startServing(engine, invocation.config.settings, {
    ...options,
    token: process.env.FRESHET_TOKEN,
    onProgress: showProgress,
    onWarning: (message) => note(`freshet: ${message}`),
  });
  answer(invocation, { url }, () => [['Search at ', styled(url, 'bold', 'cyan')]]);
  remindOfContact(invocation.config, options.seeds);
  await finished.finally(() => showLive(''));
}

/** The sample gets a data folder of its own, so that it never shows among the user's pages. */
async function serveSample(invocation: Invocation, folder: string, signal: AbortSignal): Promise<void> {
  note("No URL was given, so this searches Freshet's own manual. For a site of yours: npm start -- URL");
  const data = await mkdtemp(join(tmpdir(), 'freshet-manual-'));
  const config = { ...resolveConfig([{ key: 'data', raw: data, origin: '--sample' }]), file: undefined };
  await withEngine({ ...invocation, config }, async (engine) => {
    await engine.crawl([folder], { signal });
    const settings = { ...invocation.config.settings, data };
    await serveUntilStopped({ ...invocation, config: { ...invocation.config, settings } }, engine, {
      seeds: [],
      signal,
    });
  }).finally(() => rm(data, { recursive: true, force: true }));
}

export async function serve(
  invocation: Invocation,
  urls: string[],
  flags: SourceFlags & { sample?: string },
): Promise<void> {
  const { urls: seeds, storeOwn } = await seedsOf(urls, flags, invocation.config);
  const signal = stopSignal();
  if (flags.sample && seeds.length === 0 && !hasData(invocation.config))
    return serveSample(invocation, flags.sample, signal);
  await withEngine(invocation, async (engine) => {
    await storeOwn(engine, sourceOptionsOf(flags));
    await serveUntilStopped(invocation, engine, { ...sourceOptionsOf(flags), seeds, signal });
  });
}
