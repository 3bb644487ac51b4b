import { wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { Model } from '../../models/model.js';
import { workerFault } from '../shell/worker-call.js';
import type { WorkerTask } from '../shell/worker-call.js';
import type { WorkshopWorker } from './workshop-worker.js';

interface Running {
  readonly worker: Worker;
  readonly remote: Remote<WorkshopWorker>;
  model: Model | null;
}

/** What a call rejects with when its thread is stopped. */
export class Cancelled extends Error {}

/** A worker that takes one call at a time. It starts on demand, and `stop` ends it in the middle of whatever it does. */
export class WorkshopThread {
  private running: Running | null = null;
  private reject: (error: Error) => void = () => {};

  /** A `model` is sent ahead of the task, unless the worker holds it already. */
  call<T>(model: Model | null, task: WorkerTask<WorkshopWorker, T>): Promise<T> {
    const running = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      this.reject = reject;
      if (model && running.model !== model) running.remote.hold((running.model = model)).catch(reject);
      task(running.remote).then(resolve, reject);
    });
  }

  stop(reason: Error = new Cancelled()): void {
    this.running?.worker.terminate();
    this.running = null;
    this.reject(reason);
  }

  private start(): Running {
    const worker = new Worker(new URL('./workshop-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => this.stop(workerFault(event)));
    return { worker, remote: wrap<WorkshopWorker>(worker), model: null };
  }
}
