import { type Job, type JobResult, runJob } from './jobs.ts';

export default async function work(jobs: readonly Job[]): Promise<JobResult[]> {
  const results: JobResult[] = [];
  for (const job of jobs) results.push(await runJob(job));
  return results;
}
