/**
 * Runs jobs on all cores. A worker is a file `NAME-worker.ts` in this folder that calls `serveJobs`; the build gives
 * each such file an entry of its own. Jobs and results are plain data, copied by `structuredClone`.
 */
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { InputError } from '../core/input-error.js';

type Reply<Result> = { readonly result: Result } | { readonly message: string; readonly badInput: boolean };

interface Ticket<Job, Result> {
  readonly job: Job;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: Error) => void;
}

/** Makes this thread answer a pool's jobs, one at a time. */
export function serveJobs<Job, Result>(work: (job: Job) => Result | Promise<Result>): void {
  const answer = async (job: Job): Promise<Reply<Result>> => {
    try {
      return { result: await work(job) };
    } catch (error) {
      return { message: error instanceof Error ? error.message : String(error), badInput: error instanceof InputError };
    }
  };
  parentPort?.on('message', (job: Job) => void answer(job).then((reply) => parentPort?.postMessage(reply)));
}

function startWorker(name: string): Worker {
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL(`./${name}.js`, import.meta.url));
  // Run from source, as in tests, a thread needs a TypeScript loader of its own.
  const entry = JSON.stringify(new URL(`./${name}.ts`, import.meta.url).href);
  const loader = `import('tsx/esm/api').then((tsx) => (tsx.register(), import(${entry})));`;
  return new Worker(loader, { eval: true, execArgv: [] });
}

/** Threads start as jobs need them, and keep the process alive until `close`. */
export class WorkerPool<Job, Result> {
  private readonly idle: Worker[] = [];
  private readonly busy = new Map<Worker, Ticket<Job, Result>>();
  private readonly waiting: Ticket<Job, Result>[] = [];
  private failure?: Error;

  /** `name` is the worker's file name without its extension. */
  constructor(
    private readonly name: `${string}-worker`,
    readonly size: number = availableParallelism(),
  ) {}

  /** Rejects with what the job threw. An `InputError` stays one. */
  run(job: Job): Promise<Result> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.waiting.push({ job, resolve, reject });
      this.dispatch();
    });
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
  async close(reason: Error = new Error('the worker pool is closed')): Promise<void> {
    this.failure ??= reason;
    const workers = [...this.idle.splice(0), ...this.busy.keys()];
    for (const ticket of [...this.busy.values(), ...this.waiting.splice(0)]) ticket.reject(this.failure);
    this.busy.clear();
    await Promise.all(workers.map((worker) => worker.terminate()));
  }

  private dispatch(): void {
    if (this.busy.size >= this.size) return;
    const ticket = this.waiting.shift();
    if (!ticket) return;
    const worker = this.idle.pop() ?? this.hire();
    this.busy.set(worker, ticket);
    worker.postMessage(ticket.job);
  }

  private hire(): Worker {
    const worker = startWorker(this.name);
    worker.on('message', (reply: Reply<Result>) => {
      const ticket = this.busy.get(worker);
      if (!ticket) return;
      this.busy.delete(worker);
      this.idle.push(worker);
      if ('result' in reply) ticket.resolve(reply.result);
      else ticket.reject(reply.badInput ? new InputError(reply.message) : new Error(reply.message));
      this.dispatch();
    });
    worker.on('error', (error: Error) => void this.close(error));
    worker.on('exit', (code) => void this.close(new Error(`a worker thread ended with code ${code}`)));
    return worker;
  }
}
