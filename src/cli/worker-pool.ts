/**
 * Runs jobs on all cores. A worker is a file `NAME-worker.ts` in this folder that calls `serveJobs`; the build gives
 * each such file an entry of its own. Jobs and results are plain data, copied by `structuredClone`.
 */
import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import { InputError } from '../core/input-error.js';

interface Task {
  /** The URL of the worker's file. */
  readonly worker: string;
  readonly job: unknown;
}

/** An error loses its class between threads, so it travels as a value. */
type Reply<Result> = { readonly result: Result } | { readonly message: string; readonly badInput: boolean };

const FROM_SOURCE = import.meta.url.endsWith('.ts');
/** A thread that waits for the others between two rounds of work keeps its compiled code. */
const IDLE_MILLISECONDS = 600_000;

let threadWork: (job: never) => unknown;

/** Names what this thread does with a job. */
export function serveJobs(work: (job: never) => unknown): void {
  threadWork = work;
}

/** Runs in a thread. */
export async function runTask({ worker, job }: Task): Promise<Reply<unknown>> {
  try {
    await import(worker);
    return { result: await threadWork(job as never) };
  } catch (error) {
    return { message: error instanceof Error ? error.message : String(error), badInput: error instanceof InputError };
  }
}

/** Threads start as jobs need them, and stay until `close`. */
export class WorkerPool<Job, Result> {
  private readonly pool: Tinypool;
  private closed = false;

  /** `name` is the worker's file name without its extension. */
  constructor(
    private readonly name: `${string}-worker`,
    readonly size: number = availableParallelism(),
  ) {
    const threads = { minThreads: 0, maxThreads: size, idleTimeout: IDLE_MILLISECONDS };
    const entry = new URL(FROM_SOURCE ? './pool-worker-loader.js' : './pool-worker.js', import.meta.url);
    this.pool = new Tinypool({ filename: entry.href, execArgv: [], ...threads });
    // A thread that fails outside a job would leave the waiting jobs to hang.
    this.pool.on('error', () => void this.close());
  }

  /** Rejects with what the job threw. An `InputError` stays one. */
  async run(job: Job): Promise<Result> {
    if (this.closed) throw new Error('the worker pool is closed');
    const worker = new URL(`./${this.name}.${FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url).href;
    const reply = (await this.pool.run({ worker, job } satisfies Task)) as Reply<Result>;
    if ('result' in reply) return reply.result;
    throw reply.badInput ? new InputError(reply.message) : new Error(reply.message);
  }

  /** Results are in the order of `jobs`. `onResult` hears of each as it arrives, with how many have so far. */
  map(jobs: readonly Job[], onResult?: (result: Result, done: number) => void): Promise<Result[]> {
    let done = 0;
    return Promise.all(
      jobs.map(async (job) => {
        const result = await this.run(job);
        done++;
        onResult?.(result, done);
        return result;
      }),
    );
  }

  /** Ends every thread. Jobs that have not finished are rejected. */
  close(): Promise<void> {
    this.closed = true;
    return this.pool.destroy();
  }
}
