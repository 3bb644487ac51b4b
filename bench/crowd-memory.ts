/** Prints, as a JSON `Figure`, the peak megabytes of a process that runs 2,000 units, Node itself included. */
import { march } from './scenes/march.js';
import { loadBenchMap } from './scenes/path-map.js';

const MEGABYTE = 1e6;

const trial = march(loadBenchMap().map, 'guard', 2000);
trial.run();
process.stdout.write(JSON.stringify({ value: (1024 * process.resourceUsage().maxRSS) / MEGABYTE, ...trial.finish() }));
