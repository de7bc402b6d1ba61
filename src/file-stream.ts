import { open } from 'node:fs/promises';
import { FreshetError, messageOf, UsageError } from './config/errors.ts';

/** A file that the user named. `wanted` says what to name instead of a folder. */
export async function streamOf(path: string, wanted: string): Promise<AsyncIterable<Uint8Array>> {
  const file = await open(path).catch((error) => {
    throw new FreshetError(
      `cannot read ${path}: ${error.code === 'ENOENT' ? 'there is no such file' : messageOf(error)}`,
    );
  });
  if (!(await file.stat()).isDirectory()) return file.createReadStream();
  await file.close();
  throw new UsageError(`${path} is a folder; ${wanted}`);
}
