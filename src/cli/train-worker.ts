import { updateNetwork } from '../runner/pilots/neural/ppo.js';
import type { UpdateJob } from '../runner/pilots/neural/ppo.js';
import { collectRollout } from '../runner/pilots/neural/rollout.js';
import type { RolloutJob } from '../runner/pilots/neural/rollout.js';
import { serveJobs } from './worker-pool.js';

serveJobs((job: RolloutJob | UpdateJob): unknown => ('role' in job ? updateNetwork(job) : collectRollout(job)));
