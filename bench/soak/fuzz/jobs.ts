/** The far side of `capped-process.ts`: does one job on some readers, and prints a line of JSON for each event. */
import { readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { fuzz } from './campaign.js';
import { checkLimit, measure } from './cost.js';
import type { Target } from './target.js';

export type Job =
  | { readonly kind: 'names' }
  | { readonly kind: 'fuzz'; readonly seed: number; readonly cases: number }
  /** Inputs are made in one process and read in another, whose peak of memory is then the reader's own. */
  | { readonly kind: 'write' | 'measure'; readonly folder: string; readonly times: number };

export type JobEvent<Result> = { readonly doing: string } | { readonly name: string; readonly result: Result };

/** Unbuffered, so that the last line is out even if the next case never returns. */
function tell(event: JobEvent<unknown>): void {
  const line = Buffer.from(`${JSON.stringify(event)}\n`);
  for (let written = 0; written < line.length;) written += writeSync(3, line, written);
}

async function work(target: Target, job: Job): Promise<unknown> {
  if (job.kind === 'names') return null;
  if (job.kind === 'fuzz')
    return fuzz(target, job.seed, job.cases, (i) => tell({ doing: `${target.name}, case ${i}` }));
  const file = join(job.folder, `${target.name} ${job.times}`);
  if (job.kind === 'measure')
    return { ...(await measure(target, readFileSync(file))), fault: await checkLimit(target) };
  writeFileSync(file, await target.sized(job.times));
  return null;
}

/** The command line holds the job as JSON, and then the readers' names, or none for all. */
export async function serveJob(targets: readonly Target[]): Promise<void> {
  const [job, ...names] = process.argv.slice(2);
  for (const target of targets.filter(({ name }) => names.length === 0 || names.includes(name))) {
    tell({ doing: target.name });
    tell({ name: target.name, result: await work(target, JSON.parse(job) as Job) });
  }
}
