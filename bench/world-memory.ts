/**
 * Prints, as a JSON `WorldMemory`, what an engine holds for 10,000 boxes: `world-memory.js ENGINE stacks|pile`.
 * It is a process of its own because an earlier world that is freed during the measurement would be subtracted.
 */
import { advance } from './engines/engine.js';
import { ENGINES } from './engines/engines.js';
import type { EngineName } from './engines/engines.js';
import type { WorldMemory } from './groups/memory.js';
import { liveBytesWithWasm } from './heap.js';
import { boxPileRun, stacksRun } from './scenes/runs.js';

const BODIES = 10_000;

const [name, kind] = process.argv.slice(2);
const engine = ENGINES[name as EngineName];
const { scene, steps, check } = kind === 'stacks' ? stacksRun(BODIES) : boxPileRun(BODIES);
// The engine's code is no part of a world.
(await engine({ ...scene, dynamics: [] })).dispose();
const before = await liveBytesWithWasm();
/** Exported, so that the world and its bodies are still referred to once they are disposed of. */
export const simulation = await engine(scene);
advance(simulation, steps);
const held = (await liveBytesWithWasm()) - before;
const verdict = check(simulation.states());
simulation.dispose();
const memory: WorldMemory = { held, left: (await liveBytesWithWasm()) - before, ...verdict };
process.stdout.write(JSON.stringify(memory));
