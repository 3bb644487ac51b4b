/** Runs readers in a process of their own, where a hang or a full heap is a finding and not the end of the soak. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { MAX_MEMORY_MB } from './campaign.js';
import type { Job, JobEvent } from './jobs.js';

/** In milliseconds of silence. Far above a case's second of CPU, since a busy machine stretches it. */
const PATIENCE = 120_000;

export type Outcome<Result> = { readonly name: string } & ({ readonly result: Result } | { readonly crash: string });

/** The script is outside `src` because it also takes in the page's readers. From source it needs a loader. */
function scriptArguments(): string[] {
  if (!import.meta.url.endsWith('.ts')) return [fileURLToPath(new URL('./fuzz-readers.js', import.meta.url))];
  return ['--import', 'tsx', fileURLToPath(new URL('./fuzz-readers.ts', import.meta.url))];
}

/** An outcome for each reader named, or for all. A crash is the last. */
export async function runCapped<Result>(
  job: Job,
  names: readonly string[] = [],
  script: readonly string[] = scriptArguments(),
): Promise<Outcome<Result>[]> {
  const flags = [`--max-old-space-size=${MAX_MEMORY_MB}`, ...script, JSON.stringify(job), ...names];
  const child = spawn(process.execPath, flags, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  const watchdog = setTimeout(() => child.kill('SIGKILL'), PATIENCE);
  const outcomes: Outcome<Result>[] = [];
  let [doing, complaint] = ['start', ''];
  child.stderr?.on('data', (chunk) => (complaint += String(chunk)));
  for await (const line of createInterface(child.stdio[3] as Readable)) {
    watchdog.refresh();
    const event = JSON.parse(line) as JobEvent<Result>;
    if ('doing' in event) doing = event.doing;
    else outcomes.push(event);
  }
  await closed;
  clearTimeout(watchdog);
  if (child.exitCode === 0) return outcomes;
  const cause = child.killed
    ? 'no answer'
    : (/^(FATAL ERROR|\w*Error)\b.*/m.exec(complaint)?.[0] ?? 'the process ended');
  return [...outcomes, { name: doing.split(',')[0], crash: `${doing}: ${cause}` }];
}
