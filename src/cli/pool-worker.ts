/** What each thread of a `WorkerPool` starts from. */
export { runTask as default } from './worker-pool.js';
