/** One step of our solver. `docs/solver.md` has the equations. */
import { findContacts } from './collision/contacts';
import { forecast } from './collision/forecast';
import { prefetchColliders } from './dynamics/body';
import { drift, launch, spendForces } from './dynamics/integration';
import { stepIsland } from './dynamics/island-step';
import { buildIslands, isolate, prefetchIslands } from './dynamics/islands';
import { putStillIslandsToSleep } from './dynamics/sleep';
import { World } from './world';

/** In seconds. A longer step is taken in equal parts, as no forecast of a path holds for longer. */
const LONGEST_PART: f64 = 0.04;
/** A shorter one is what is left of a sum by rounding. Nothing would move in it, and to divide by it overflows. */
const SHORTEST_STEP: f64 = 1e-9;
/** The solver's idea of a usual step shrinks by no more than this factor a step. */
const USUAL_DECAY: f64 = 0.9;

export function step(world: World, dt: f64): void {
  if (dt < SHORTEST_STEP) {
    for (let i = 0; i < world.awake.length; i++) spendForces(world.awake.at(i));
    return;
  }
  const parts = i32(ceil(dt / LONGEST_PART));
  world.solver.wholeStep = dt;
  world.dt = world.solver.part = dt / f64(parts);
  world.solver.dt = max(world.dt, USUAL_DECAY * world.solver.dt);
  for (let part = 0; part < parts; part++) {
    world.partCount++;
    world.isFirstPart = part === 0;
    world.isLastPart = part === parts - 1;
    forecastPaths(world);
    findContacts(world);
    buildIslands(world);
    stepIslands(world);
    moveKinematicBodies(world);
    putStillIslandsToSleep(world);
  }
  world.areCollidersStale = true;
}

function forecastPaths(world: World): void {
  for (let i = 0; i < world.driven.length; i++) forecast(world.broadPhase, world.driven.at(i), world.dt);
  for (let i = 0; i < world.awake.length; i++) {
    prefetchColliders(world.awake, i);
    isolate(world.awake.at(i));
    launch(world, world.awake.at(i));
  }
}

function stepIslands(world: World): void {
  for (let i = 0, fetched = 0; i < world.islands.length; i++) {
    if (i === fetched) fetched = prefetchIslands(world, i);
    stepIsland(world, world.islands.at(i));
  }
}

function moveKinematicBodies(world: World): void {
  for (let i = 0; i < world.driven.length; i++) drift(world.driven.at(i), world.dt);
}
