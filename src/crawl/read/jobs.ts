// What a worker thread or a child process can be asked to do.
import { messageOf } from '../../config/errors.ts';
import { extract } from '../../extract/extract.ts';
import { type Fault, Unreadable } from '../../extract/unreadable.ts';
import { readEntries } from './feed-reading.ts';
import { readLinks } from './link-reading.ts';
import { type ReadInput, read } from './reading.ts';

const JOBS = { extract, read, readEntries, readLinks };

export interface Job {
  name: keyof typeof JOBS;
  input: ReadInput;
}

export type JobResult = { value: unknown } | { error: string; fault?: Fault };

export function runJob({ name, input }: Job): Promise<JobResult> {
  return JOBS[name](input).then(
    (value) => ({ value }),
    (error) => ({ error: messageOf(error), ...(error instanceof Unreadable && { fault: error.fault }) }),
  );
}
