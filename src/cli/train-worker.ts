import { learn } from '../runner/pilots/neural/ppo.js';
import type { Lesson } from '../runner/pilots/neural/ppo.js';
import { practise } from '../runner/pilots/neural/practice.js';
import type { Practice } from '../runner/pilots/neural/practice.js';
import { serveJobs } from './worker-pool.js';

serveJobs((job: Practice | Lesson): unknown => ('role' in job ? learn(job) : practise(job)));
