import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FreshetError, messageOf } from '../config/errors.ts';

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

async function readOrMake(path: string): Promise<string> {
  const made = randomBytes(32).toString('base64url');
  try {
    await writeFile(path, `${made}\n`, { flag: 'wx', mode: 0o600 });
    return made;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  const kept = (await readFile(path, 'utf8')).trim();
  if (kept) return kept;
  // A crash or a full disk left it empty.
  await rm(path, { force: true });
  return readOrMake(path);
}

/** The token that is kept in a data folder, made if there is none. Only its owner can read the file. */
export async function storedToken(folder: string): Promise<string> {
  try {
    await mkdir(folder, { recursive: true });
    return await readOrMake(join(folder, 'token'));
  } catch (error) {
    throw new FreshetError(`cannot keep the token in the data folder (${messageOf(error)}); set FRESHET_TOKEN`);
  }
}
