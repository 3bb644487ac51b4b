/**
 * Prints, as a JSON `WorldMemory`, what 10,000 boxes take: `world-memory.js ours|havok|bare-havok stacks|pile`.
 * It is a process of its own because an earlier world that is freed during the measurement would be subtracted.
 */
import { loadHavok } from '../src/physics/havok/havok-module.js';
import { advance } from './engines/engine.js';
import type { Engine } from './engines/engine.js';
import { ENGINES } from './engines/engines.js';
import { simulate } from './engines/ours.js';
import type { WorldMemory } from './groups/memory.js';
import { liveBytesWithWasm } from './heap.js';
import { boxPileRun, stacksRun } from './scenes/runs.js';

const BODIES = 10_000;

const [name, kind] = process.argv.slice(2);
const engine: Engine =
  name === 'bare-havok' ? ENGINES.havok : (scene) => simulate(scene, name === 'ours' ? 'custom' : 'havok');
const { scene, steps, check } = kind === 'stacks' ? stacksRun(BODIES) : boxPileRun(BODIES);
// An engine's code is no part of a world, but the memory that Havok starts with is.
(await engine({ ...scene, dynamics: [] })).dispose();
const before = (await liveBytesWithWasm()) - (name === 'ours' ? 0 : (await loadHavok()).HEAPU8.length);
/** Exported, so that the world is still referred to once it is disposed of. */
export const simulation = await engine(scene);
advance(simulation, steps);
const held = (await liveBytesWithWasm()) - before;
const verdict = check(simulation.states());
simulation.dispose();
const memory: WorldMemory = { held, left: (await liveBytesWithWasm()) - before, ...verdict };
process.stdout.write(JSON.stringify(memory));
