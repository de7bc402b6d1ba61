import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { FreshetError } from '../../config/errors.ts';
import type { Seconds } from '../../config/settings.ts';

const STANDARD_ERROR = 2;
const IS_WINDOWS = process.platform === 'win32';

/** Runs a shell command. Values reach it only as variables, so nothing from the web is ever read by the shell. */
export async function runCommand(
  { command, folder }: { command: string; folder: string },
  variables: Record<string, string>,
  { timeout, signal }: { timeout: Seconds; signal: AbortSignal | undefined },
): Promise<void> {
  if (!existsSync(folder)) throw new FreshetError(`its folder ${folder} is gone`);
  signal?.throwIfAborted();
  // In a process group of its own, so that what it starts ends with it.
  const child = spawn(command, {
    shell: true,
    cwd: folder,
    env: { ...process.env, ...variables },
    stdio: ['ignore', STANDARD_ERROR, STANDARD_ERROR],
    detached: !IS_WINDOWS,
  });
  let isLate = false;
  function end(): void {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    process.kill(IS_WINDOWS ? child.pid : -child.pid, 'SIGKILL');
  }
  const timer = setTimeout(() => {
    isLate = true;
    end();
  }, timeout * 1000);
  signal?.addEventListener('abort', end);
  const [status, killedBy] = await once(child, 'exit').finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
  });
  if (status === 0) return;
  if (isLate) throw new FreshetError(`it took more than ${timeout} s (track.execTimeout)`);
  throw new FreshetError(killedBy ? `it was ended by ${killedBy}` : `it exited with status ${status}`);
}
