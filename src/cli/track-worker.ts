import { runTrack } from './track-run.js';
import type { TrackJob } from './track-run.js';
import { serveJobs } from './worker-pool.js';

serveJobs(async (job: TrackJob) => (await runTrack(job)).run);
