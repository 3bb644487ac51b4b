import { wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { TrialWorker } from './trial-worker.js';

/** Runs one task in a worker of its own, which `signal` ends at once. */
export function inWorker<T>(task: (api: Remote<TrialWorker>) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const worker = new Worker(new URL('./trial-worker.ts', import.meta.url), { type: 'module' });
  const done = new Promise<T>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.addEventListener('error', ({ message }) => reject(new Error(message || 'its worker did not load')));
    task(wrap<TrialWorker>(worker)).then(resolve, reject);
  });
  return done.finally(() => worker.terminate());
}
