// What a worker thread or a child process can be asked to do.

import { messageOf } from '../../config/errors.ts';
import type { PluginSet } from '../../config/plugin-set.ts';
import { extract } from '../../extract/extract.ts';
import { type Fault, Unreadable } from '../../extract/unreadable.ts';
import { readEntries } from './feed-reading.ts';
import { type Filtered, filterPage } from './indexing-filter.ts';
import { readLinks } from './link-reading.ts';
import { type ReadInput, read } from './reading.ts';
import type { LoadedOnce, WorkerPlugins } from './worker-plugins.ts';

export interface FilterInput extends ReadInput {
  page: Filtered;
}

const filter = (input: FilterInput): Promise<Filtered> => filterPage(input.page, input);

const JOBS = { extract, filter, read, readEntries, readLinks };

export interface Job {
  name: keyof typeof JOBS;
  input: ReadInput;
  plugins?: WorkerPlugins | undefined;
}

export type JobResult = { value: unknown } | { error: string; fault?: Fault };

export async function runJob(
  { name, input, plugins }: Job,
  own: LoadedOnce,
  onCall: PluginSet['onCall'],
): Promise<JobResult> {
  try {
    const given = plugins ? { ...input, plugins: await own.get(plugins, onCall) } : input;
    return { value: await JOBS[name](given as FilterInput) };
  } catch (error) {
    return { error: messageOf(error), ...(error instanceof Unreadable && { fault: error.fault }) };
  }
}
