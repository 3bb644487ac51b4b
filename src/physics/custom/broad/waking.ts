import { launch, launchDriven } from '../bodies/integration.js';
import type { Part } from '../bodies/part.js';
import { mayTouch } from '../narrow/convex-contact.js';
import type { Simulation } from '../simulation.js';
import { Bounds } from './broad-phase.js';
import { proxyOf } from './neighbours.js';

/** Launches every body that takes part in this step: those awake, and the sleepers that they or a platform may touch. */
export function launchBodies(simulation: Simulation): void {
  const { awake, driven, broadPhase } = simulation;
  for (let i = 0; i < driven.length; i++) {
    launchDriven(simulation, driven[i]);
    simulation.disturb(driven[i]);
  }
  for (let launched = 0; launched < awake.length;) {
    const first = launched;
    while (launched < awake.length) launch(simulation, awake[launched++]);
    broadPhase.link();
    for (let i = first; i < launched && simulation.sleeperCount > 0; i++) {
      const { parts } = awake[i];
      for (let k = 0; k < parts.length; k++) wakeNeighbours(simulation, parts[k]);
    }
  }
  simulation.sortAwake();
}

function wakeNeighbours(simulation: Simulation, part: Part): void {
  const { broadPhase, manifolds } = simulation;
  const { entries, count } = part.neighbours;
  for (let i = 0; i < count; i++) {
    const proxy = proxyOf(entries[i]);
    if (!broadPhase.spheresOverlap(part.proxy, proxy) || !broadPhase.overlap(part.proxy, proxy, Bounds.Tight)) continue;
    const other = broadPhase.part(proxy);
    if (other.body.sleeping && mayTouch(part, manifolds.spare(other))) simulation.wake(other.body);
  }
}
