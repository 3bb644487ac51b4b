/**
 * Prints, as a JSON `Figure`, the megabytes that our solver holds for a formed pile: `pile-memory.js sphere|box COUNT`.
 * It is a process of its own because an earlier world that is freed during the measurement would be subtracted.
 */
import { advance } from './engines/engine.js';
import { simulate } from './engines/ours.js';
import { liveBytes } from './heap.js';
import { checkPile, CUBE, pile, PILE_STEPS, SPHERE } from './scenes/pile.js';

const MEGABYTE = 1e6;

const [type, count] = process.argv.slice(2);
const scene = pile(type === 'sphere' ? SPHERE : CUBE, Number(count));
const before = await liveBytes();
const simulation = await simulate(scene);
advance(simulation, PILE_STEPS);
const value = ((await liveBytes()) - before) / MEGABYTE;
process.stdout.write(JSON.stringify({ value, ...checkPile(scene, simulation.states()) }));
