import { CommanderError } from 'commander';
import { FreshetError, messageOf, UsageError } from '../config/errors.ts';
import { NUTCH_FLAG } from './nutch.ts';
import { createProgram } from './program.ts';
import { note } from './terminal.ts';

const SYSTEM_MENDS: Record<string, string> = {
  EACCES: 'check its owner and permissions',
  EPERM: 'check its owner and permissions',
  EROFS: 'choose a writable folder with --data',
  ENOSPC: 'free some disk space and run it again',
  SQLITE_FULL: 'free some disk space and run it again',
  EMFILE: 'lower fetch.concurrency or raise "ulimit -n"',
};

function errorLine(error: unknown): string {
  if (error instanceof FreshetError) return error.message;
  const mend = SYSTEM_MENDS[(error as NodeJS.ErrnoException | undefined)?.code ?? ''];
  return `${messageOf(error)}; ${mend ?? 'NODE_DEBUG=freshet shows where this happened'}`;
}

/** Prints the error as one line and returns the exit status for it. */
function report(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  note(`freshet: ${errorLine(error)}`);
  if (/\bfreshet\b/i.test(process.env.NODE_DEBUG ?? '')) console.error(error);
  return error instanceof UsageError ? 2 : 1;
}

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((done) => stream.write('', done));

/** Runs one command line as this process. */
export async function runAndExit(args: readonly string[]): Promise<never> {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? 0 : report(error)),
  );
  // Work goes on when nobody reads the log any more.
  process.stderr.on('error', () => undefined);
  process.on('uncaughtException', (error) => process.exit(report(error)));
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && NUTCH_FLAG.test(error.message))
      note(`freshet: ${(await import('../nutch/flags.ts')).mendForFlags(args)}`);
    process.exitCode = report(error);
  }
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  return process.exit();
}
