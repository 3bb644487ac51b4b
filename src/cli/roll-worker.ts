import { rollOnce } from './roll-run.js';
import { serveJobs } from './worker-pool.js';

serveJobs(rollOnce);
