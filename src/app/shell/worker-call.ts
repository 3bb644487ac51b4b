/** Calls into a worker. One that fails to load answers nothing, so a call must also listen for its `error` event. */
import { wrap } from 'comlink';
import type { Remote } from 'comlink';

export type WorkerTask<Api, Result> = (api: Remote<Api>) => Promise<Result>;

/** The browser gives no message when the worker's own file could not be fetched. */
export function workerFault({ message }: ErrorEvent): Error {
  return new Error(message || 'part of the page did not load; is its server still running?');
}

/** Runs one task and ends the worker. `signal` ends it at once, and the call then rejects with the signal's reason. */
export function callOnce<Api, Result>(
  worker: Worker,
  task: WorkerTask<Api, Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const done = new Promise<Result>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.addEventListener('error', (event) => reject(workerFault(event)));
    task(wrap<Api>(worker)).then(resolve, reject);
  });
  return done.finally(() => worker.terminate());
}
