import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { scratch } from './scratch.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

type Env = Record<string, string | undefined>;

/** A running program, which is ended with the test. The developer's own settings do not reach it. */
export function launch(command: string, args: string[], cwd: string, env: Env = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:FRESHET_|npm_|INIT_CWD|NO_COLOR|FORCE_COLOR)/.test(name),
  );
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output.stdout += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    output.stderr += text;
  });
  const done = new Promise<{ status: number | string | null; stdout: string; stderr: string }>((resolve) => {
    child.on('close', (code, signal) => resolve({ status: code ?? signal, ...output }));
  });
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return done;
  }
  onTestFinished(async () => void (await stop()));

  /** The address that a server prints once it is ready. */
  function address(): Promise<string> {
    return vi.waitFor(
      () => /http:\/\/[^\s"]+:\d+(?=["\n])/.exec(output.stdout)?.[0] ?? expect.fail(output.stderr),
      45_000,
    );
  }
  return { child, output, done, stop, address };
}

/** The built command line, in a folder of its own that holds these files. */
export function commandLine(files: Parameters<typeof scratch>[0] = {}, env: Env = {}) {
  const folder = scratch(files);
  const start = (...args: string[]) => launch(process.execPath, [BIN, ...args], folder, env);
  const run = (...args: string[]) => start(...args).done;

  async function text(...args: string[]) {
    const { status, stdout, stderr } = await run(...args);
    expect(status, stderr).toBe(0);
    return stdout;
  }
  const json = async (...args: string[]) => JSON.parse(await text('--json', ...args));
  const find = async (...query: string[]) =>
    (await json('search', ...query)).hits.map((hit: { url: string }) => hit.url);
  return { folder, start, run, text, json, find };
}

export const jsonLines = (...values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');
