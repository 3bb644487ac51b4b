import { callOnce } from '../../shell/worker-call.js';
import type { WorkerTask } from '../../shell/worker-call.js';
import type { TrialWorker } from './trial-worker.js';

/** Runs one task in a worker of its own, which `signal` ends at once. */
export function inWorker<T>(task: WorkerTask<TrialWorker, T>, signal?: AbortSignal): Promise<T> {
  return callOnce(new Worker(new URL('./trial-worker.ts', import.meta.url), { type: 'module' }), task, signal);
}
