import { createHmac } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { eventually, HOUR, installation, movableClock } from '../support/engine.ts';
import { scratch } from '../support/scratch.ts';
import { site } from '../support/site.ts';
import { priceList, publisher, sheet, storedFiles, wordIn } from './publisher.ts';

/** A command that notes each edition's word, and fails while it is blocked. */
function loader() {
  const folder = scratch({ log: '' });
  return {
    folder,
    exec: `cd '${folder}' && test ! -e blocked && tail -n 1 "$FRESHET_FILE" >> log`,
    loaded: () => readFileSync(join(folder, 'log'), 'utf8').match(/^\w+/gm) ?? [],
    block: () => writeFileSync(join(folder, 'blocked'), ''),
    unblock: () => rmSync(join(folder, 'blocked')),
  };
}

async function receiver() {
  const posts = [];
  const answer = { status: 200 };
  const s = await site({
    '/hook': async ({ headers }, response) => {
      posts.push({ signature: headers['x-freshet-signature'], body: await text(response.req) });
      return answer;
    },
  });
  return { posts, answer, webhook: `${s.url}/hook` };
}

test('a failing target holds its later editions in order, keeps them from retention, and delays no other', async () => {
  const [s, freshet, job, hook] = [
    await publisher(),
    await installation({ track: { keep: 1 } }),
    loader(),
    await receiver(),
  ];
  const copyTo = join(job.folder, 'out/prices.csv');
  job.block();
  const first = await freshet.tracks.add(s.stale, { exec: job.exec, webhook: hook.webhook, copyTo });
  expect(first).toMatchObject({
    delivery: 'failed',
    error: 'The command failed for edition 1: it exited with status 1.',
  });
  s.publish(priceList('04'), sheet('april'));
  await freshet.tracks.run();
  expect([wordIn(copyTo), hook.posts.length, storedFiles(freshet.data).length]).toEqual(['april', 2, 2]);

  job.unblock();
  expect(await freshet.tracks.run()).toMatchObject([{ delivery: 'done', error: null }]);
  await freshet.tracks.run();
  expect([job.loaded(), hook.posts.length]).toEqual([['march', 'april'], 2]);
  expect(storedFiles(freshet.data)).toEqual(['1-price/2/price_2025-04-01.csv']);
});

test('a webhook is signed, and a running engine retries it under the same id', async () => {
  const advance = movableClock();
  const [s, freshet, hook] = [await publisher(), await installation(), await receiver()];
  hook.answer.status = 500;
  const { webhookSecret, sha256 } = await freshet.tracks.add(s.stale, { webhook: hook.webhook });
  hook.answer.status = 204;
  advance(HOUR);
  freshet.keepRunning();
  await eventually(async () => (await freshet.tracks.show('price')).delivery).toBe('done');
  const [{ body, signature }] = hook.posts;
  expect(hook.posts).toEqual([
    { body, signature },
    { body, signature },
  ]);
  expect(signature).toBe(`sha256=${createHmac('sha256', webhookSecret).update(body).digest('hex')}`);
  expect(JSON.parse(body)).toMatchObject({
    id: expect.any(String),
    event: 'track.edition',
    data: { name: 'price', sha256 },
  });
  expect(JSON.stringify(await freshet.tracks.list())).not.toContain(webhookSecret);
});

test('a target that is added later gets the edition at hand, and redeliver gives it again', async () => {
  const [s, { tracks }, job] = [await publisher(), await installation(), loader()];
  await tracks.add(s.stale);
  await expect(tracks.redeliver('price')).rejects.toThrow('nowhere to hand over to');
  await tracks.add(s.stale, { exec: job.exec });
  await tracks.add(s.stale, { exec: job.exec });
  expect(job.loaded()).toEqual(['march']);
  await tracks.redeliver('price');
  expect(job.loaded()).toEqual(['march', 'march']);
});

test('the commands of several tracks never overlap', async () => {
  const [sites, { tracks }, folder] = [[await publisher(), await publisher()], await installation(), scratch()];
  const exec = `cd '${folder}' && mkdir busy && sleep 0.3 && rmdir busy`;
  const added = await Promise.all(sites.map(({ stale }) => tracks.add(stale, { exec })));
  expect(added.map(({ name, delivery }) => `${name} ${delivery}`).sort()).toEqual(['price done', 'price-2 done']);
});

test('a command that hangs is ended', async () => {
  const [s, { tracks }] = [await publisher(), await installation({ track: { execTimeout: 0.2 } })];
  expect((await tracks.add(s.stale, { exec: 'sleep 600; true' })).error).toMatch(/track\.execTimeout/);
});

test('what a publisher writes reaches the command as text', async () => {
  const [s, { tracks }, folder] = [await publisher(), await installation(), scratch()];
  const path = `${priceList('03')}?x=$(touch$IFS./ran);\`touch$IFS./ran\``;
  s.publish(path, sheet('march'));
  const { url } = await tracks.add(s.stale, {
    exec: `cd '${folder}' && printf %s "$FRESHET_NAME $FRESHET_URL" > seen`,
  });
  expect([readFileSync(join(folder, 'seen'), 'utf8'), existsSync(join(folder, 'ran'))]).toEqual([
    `price ${url}`,
    false,
  ]);
});

test('a command may itself run the tracks', async () => {
  const exec = `'${process.execPath}' '${join(import.meta.dirname, '../../dist/cli/main.js')}' track run`;
  const track = await commandLine().json('track', 'add', (await publisher()).stale, '--exec', exec);
  expect(track).toMatchObject({ delivery: 'done', error: null });
});

test('rejecting an edition puts the one before it back at the fixed path', async () => {
  const [s, { tracks }, copyTo] = [await publisher(), await installation(), join(scratch({}), 'prices.csv')];
  await tracks.add(s.stale, { copyTo });
  s.publish(priceList('04'), sheet('wrong'));
  await tracks.run();
  await tracks.reject('price', undefined);
  expect(wordIn(copyTo)).toBe('march');
});
