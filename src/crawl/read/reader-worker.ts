import { type Job, type JobResult, runJob } from './jobs.ts';
import { LoadedOnce, noteCall, type Whereabouts } from './worker-plugins.ts';

export interface Work {
  jobs: readonly Job[];
  /** Given along with plugins. */
  where: Whereabouts | undefined;
}

const own = new LoadedOnce();

export default async function work({ jobs, where }: Work): Promise<JobResult[]> {
  const results: JobResult[] = [];
  for (const job of jobs) {
    results.push(await runJob(job, own, (id) => where && job.plugins && noteCall(where, job.plugins, id)));
  }
  return results;
}
