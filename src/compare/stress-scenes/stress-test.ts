/** A stress test runs scenes on one solver, and gives figures that ours must keep within limits. */
import { createWorld } from '../../physics/create-world.js';
import type { Body, SolverName, World } from '../../physics/world.js';
import type { Reading } from './measures.js';
import { addScene, STEP } from './scene.js';
import type { Scene } from './scene.js';

export interface Requirement {
  /** Kebab-case. */
  readonly name: string;
  readonly label: string;
  readonly unit: string;
  /** The most that our solver may score. */
  readonly limit: number;
}

/** A scene that stands in a world of its own. */
export interface Staged {
  readonly world: World;
  /** The dynamic ones. */
  readonly bodies: readonly Body[];
}

export type Stage = (scene: Scene, options?: { readonly canSleep: boolean }) => Promise<Staged>;

export interface StressTest {
  readonly requirements: readonly Requirement[];
  /** One figure for each requirement. */
  measure(stage: Stage): Promise<number[]>;
}

export function requirement(name: string, label: string, limit: number, unit: string): Requirement {
  return { name, label, limit, unit };
}

export async function runStressTest(test: StressTest, solver: SolverName): Promise<number[]> {
  const worlds: World[] = [];
  try {
    return await test.measure(async (scene, options) => {
      const world = await createWorld({ solver });
      worlds.push(world);
      return { world, bodies: addScene(world, scene, options?.canSleep) };
    });
  } finally {
    for (const world of worlds) world.dispose();
  }
}

/** Steps on for `seconds` at 60 Hz, with a reading at the start and after each step. */
export function trace({ world }: Staged, seconds: number, read: () => number): Reading[] {
  const readings = [{ time: world.time, observed: read() }];
  for (let steps = Math.round(seconds / STEP); steps > 0; steps--) {
    world.step(STEP);
    readings.push({ time: world.time, observed: read() });
  }
  return readings;
}

/** The greatest size of a reading over the next `seconds`. */
export function worstOver(staged: Staged, seconds: number, read: () => number): number {
  return trace(staged, seconds, read).reduce((most, { observed }) => Math.max(most, Math.abs(observed)), 0);
}
