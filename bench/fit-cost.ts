/**
 * Fits 100,000 vertices once, and prints the CPU seconds, peak megabytes and worst escape of a vertex as JSON:
 * `fit-cost.js KIND CLOUD`. It is a process of its own so that the code is cold and the peak is that of this one fit.
 */
import { fit } from '../src/colliders/fitting/fit.js';
import type { FitKind } from '../src/colliders/fitting/fit.js';
import { worstEscape } from '../src/colliders/fitting/test-enclosure.js';
import { CLOUDS } from './scenes/clouds.js';

const [kind, cloud] = process.argv.slice(2);
const mesh = CLOUDS[cloud]();
const before = process.cpuUsage();
const result = fit(kind as FitKind, mesh);
const { user, system } = process.cpuUsage(before);
const megabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
process.stdout.write(JSON.stringify({ seconds: (user + system) / 1e6, megabytes, escape: worstEscape(result, mesh) }));
