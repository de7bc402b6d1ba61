import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve, sep } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { messageOf, UsageError } from './errors.ts';
import { type Assignment, assignmentsOf } from './resolve.ts';
import { PATH_KEYS } from './settings.ts';

/** TOML is UTF-8, but Notepad and PowerShell also save UTF-16. Its first characters are ASCII, or a BOM. */
function decode(bytes: Uint8Array): string {
  const littleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0;
  const bigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0;
  return new TextDecoder(littleEndian ? 'utf-16le' : bigEndian ? 'utf-16be' : 'utf-8').decode(bytes);
}

const PATH_NAMES = [...PATH_KEYS].map((key) => key.split('.').at(-1)).join('|');
const PATH_LINE = new RegExp(`^([ \\t]*(?:\\w+\\.)?(?:${PATH_NAMES})[ \\t]*=[ \\t]*)"([^"'\\n]+)"`, 'gm');

/** In `data = "C:\new\table"` nobody means a line break and a tab. */
function keepBackslashesInPath(toml: string): string {
  return toml.replace(PATH_LINE, (line, start: string, path: string) =>
    /.\\\\|\\u[\dA-Fa-f]{4}/.test(path) ? line : `${start}'${path}'`,
  );
}

/** What a copy from a web page brings along: code fences, and no-break spaces outside quotes. */
function withoutPasteMarks(toml: string): string {
  const outsideQuotes = /("(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?)|\u00a0/g;
  return toml.replace(/^```.*$/gm, '').replace(outsideQuotes, (_match, quoted?: string) => quoted ?? ' ');
}

function mendFor(line: string): string {
  if (/[“”‘’]/.test(line)) return 'use straight quotes';
  if (/"[^"]*\\/.test(line)) return 'put text with backslashes in single quotes';
  if (/^\s*\[sites\.[^"']/.test(line)) return 'put the prefix in quotes, like [sites."https://example.com/"]';
  if (/=\s*[^\s"'[{]/.test(line)) return 'text, durations and sizes need quotes, like timeout = "30s"';
  return 'settings look like key = "value", under headings like [fetch]';
}

function parseToml(toml: string, path: string): object {
  try {
    return parse(toml);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0].replace('Invalid TOML document: ', '');
    const mend = /redefine/.test(cause)
      ? 'give each key and heading once'
      : mendFor(toml.split('\n')[error.line - 1] ?? '');
    throw new UsageError(`${path}, line ${error.line}: ${cause}; ${mend}`);
  }
}

function pathFrom(key: string, file: string, written: string): string {
  if (sep === '/' && /^(?:[a-z]:[\\/]|\\\\)/i.test(written)) {
    throw new UsageError(`${key} (${file}) is the Windows path ${written}; give a path on this machine`);
  }
  const portable = written.replaceAll('\\', '/').replace(/^~(?=\/|$)/, () => homedir());
  return resolve(dirname(file), portable);
}

/** A file's plugins are looked for from its own folder. */
function withPluginBase(assignments: Assignment[], origin: string): Assignment[] {
  const has = (...keys: string[]): boolean => assignments.some(({ key }) => keys.includes(key));
  if (!has('plugins.load', 'plugins.folders') || has('plugins.base')) return assignments;
  return [...assignments, { key: 'plugins.base', raw: '.', origin }];
}

/** The values in a `freshet.toml`, with its paths made absolute. */
export async function readConfigFile(path: string): Promise<Assignment[]> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT')
      throw new UsageError(`there is no config file ${path}; "freshet config init" makes one`);
    if (error.code === 'EISDIR') throw new UsageError(`${path} is a folder; name the freshet.toml itself`);
    throw new UsageError(`cannot read the config file ${path}: ${messageOf(error)}`);
  });
  const toml = keepBackslashesInPath(withoutPasteMarks(decode(bytes).replace(/\r\n?/g, '\n')));
  return withPluginBase(assignmentsOf(parseToml(toml, path), path), path).map((assignment) => {
    const { key, raw, site } = assignment;
    // A legacy charset does no harm in a comment.
    if (JSON.stringify([raw, site]).includes('\uFFFD')) {
      throw new UsageError(`${key} (${path}) is in a legacy charset; save the file as UTF-8`);
    }
    const isPath = PATH_KEYS.has(key) && typeof raw === 'string' && raw.trim() !== '';
    return isPath ? { ...assignment, raw: pathFrom(key, path, raw.trim()) } : assignment;
  });
}
