/**
 * One step of our solver. It is velocity Verlet with contacts solved twice, as in RATTLE: once for the mean velocity,
 * so that bodies end the step in the right place, and once for the final velocity. `docs/solver.md` has the equations.
 */
import { keepOutOfWalls } from './bodies/continuous.js';
import { drift, kickAgain } from './bodies/integration.js';
import { putStillIslandsToSleep } from './bodies/sleep.js';
import { launchBodies } from './broad/waking.js';
import { balanceImpacts } from './contacts/conservation.js';
import { solvePositions, solveVelocities } from './contacts/contact-solver.js';
import { roundFacets } from './contacts/facets.js';
import { findContacts } from './narrow/narrow-phase.js';
import type { Simulation } from './simulation.js';

export function step(simulation: Simulation): void {
  launchBodies(simulation);
  findContacts(simulation);
  solvePositions(simulation);
  kickAgain(simulation);
  solveVelocities(simulation);
  roundFacets(simulation);
  keepOutOfWalls(simulation);
  drift(simulation, simulation.awake);
  drift(simulation, simulation.driven);
  balanceImpacts(simulation);
  putStillIslandsToSleep(simulation);
}
