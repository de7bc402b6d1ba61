import { messageOf } from '../../config/errors.ts';
import { extract } from '../../extract/extract.ts';
import { readEntries } from './feed-reading.ts';
import { readLinks } from './link-reading.ts';
import { type ReadInput, read } from './reading.ts';

const JOBS = { extract, read, readEntries, readLinks };

export interface Job {
  name: keyof typeof JOBS;
  input: ReadInput;
}

export type JobResult = { value: unknown } | { error: string };

export default async function work(jobs: readonly Job[]): Promise<JobResult[]> {
  const results: JobResult[] = [];
  for (const { name, input } of jobs) {
    results.push(
      await JOBS[name](input).then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      ),
    );
  }
  return results;
}
