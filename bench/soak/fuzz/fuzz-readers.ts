/** The process in which the soak's parts `fuzz` and `limits` run every reader. */
import { serveJob } from './jobs.js';
import { TARGETS } from './fuzz-targets.js';

await serveJob(TARGETS);
