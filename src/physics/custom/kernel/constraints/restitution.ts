/**
 * The expansion that follows an impact's compression. Newton's law says how fast points part, but with friction or with
 * several points at once it can make energy. So, as Stronge has it, the expansion stops where it has given back all
 * that the compression took: only the share s of its impulses is kept, which leaves every momentum as it is.
 */
import { kineticEnergy } from '../dynamics/integration';
import { aimAtRebounds } from './contacts/targets';
import { iterate } from './iteration';
import { readVelocity } from './layout';
import { keepShare, saveUnknowns } from './line-search';
import { Phase, Solver } from './solver';

/** A crowd with no more restitution than this loses three quarters of each impact's energy, and cannot gain. */
const DULL: f64 = 0.5;

/** If not, the velocity solve aims straight at the rebounds. */
export function needsExpansion(solver: Solver): bool {
  return solver.restitution > (solver.isAgitated ? DULL : 0);
}

/** Says whether there are any. */
function aimAtAllRebounds<V>(solver: Solver): bool {
  let rebounds = false;
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    if (bundle.bounces && aimAtRebounds<V>(solver, bundle)) rebounds = true;
  }
  return rebounds;
}

export function applyRestitution<V>(solver: Solver): void {
  if (!aimAtAllRebounds<V>(solver)) return;
  saveUnknowns(solver, solver.beforeRebound);
  const compressed = energyOf<V>(solver);
  iterate<V>(solver, Phase.Restitution);
  // A kinematic body may rightly do work, and so may a bumper.
  if (solver.isDriven || solver.restitution > 1) return;
  const expanded = energyOf<V>(solver);
  if (expanded <= solver.energy) return;

  // The energy is a parabola in s, which its value at a half fixes.
  keepShare<V>(solver, solver.beforeRebound, 0.5);
  const a = 2 * (compressed + expanded) - 4 * energyOf<V>(solver);
  const b = expanded - compressed - a;
  const spare = max(0, solver.energy - compressed);
  keepShare<V>(solver, solver.beforeRebound, a > 0 ? 2 * min(1, (sqrt(b * b + 4 * a * spare) - b) / (2 * a)) : 0);
}

function energyOf<V>(solver: Solver): f64 {
  let energy: f64 = 0;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    readVelocity<V>(solver, body.solverOffset, body.velocity, body.spin);
    energy += kineticEnergy(body);
  }
  return energy;
}
