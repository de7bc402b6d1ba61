import { afterEach, expect, test, vi } from 'vitest';
import { progressLine } from '../../src/cli/progress.ts';
import { note, showLive, styled } from '../../src/cli/terminal.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function standardError(traits: object) {
  const written: string[] = [];
  vi.stubEnv('TERM', 'xterm');
  vi.spyOn(process, 'stderr', 'get').mockReturnValue({
    ...traits,
    write: (text: string) => written.push(text),
  } as never);
  return written;
}

test('on a terminal the live line fits its width, stays below notes, and is erased at the end', () => {
  const written = standardError({ isTTY: true, columns: 30, hasColors: () => true });
  const counts = { fetched: 1200, indexed: 0, unchanged: 0, gone: 0, skipped: 0, failed: 1 };
  showLive(progressLine({ ...counts, queued: 30, seconds: 10 }));
  note(styled('a\x1bb', 'bold'));
  showLive('');
  const line = '1,200 pages, 120/s, 30 queued';
  expect(written).toEqual([`\r\x1b[K${line}`, `\r\x1b[K\x1b[1ma b\x1b[22m\n${line}`, '\r\x1b[K']);
});

test('a pipe gets neither a live line nor colours', () => {
  const written = standardError({ isTTY: false });
  showLive('working');
  note(styled('careful', 'bold'));
  expect(written).toEqual(['careful\n']);
});
