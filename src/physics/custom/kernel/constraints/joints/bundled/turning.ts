/**
 * Levers turn in a substep. The position solve allows for the arc on which each anchor goes, and the velocity solve has
 * the levers as they end. With neither, depenetration would keep lifting a swinging limb, and feed it energy.
 */
import { Bundle, Slot } from '../../contacts/bundle';
import { div, Lanes3, lanes3, most, mul, mulAdd, splat } from '../../lanes';
import { Solver } from '../../solver';
import { gather, Velocities } from '../../solver-bodies';
import { firstJointBundle, isJointBundle, JointSlot } from './bundle';
import { computeJointMasses } from './preparation';

/** In radians a substep. A spin this fast may well be stopped, so the allowance fades out toward it. */
const UNSURE_TURN: f64 = 1;

/** The unknowns hold the velocities at the start of the substep. */
export function measureCurvature<V>(solver: Solver, bundle: Bundle<V>): void {
  const slots = bundle.slots;
  const curvature = slots.vector(JointSlot.Curvature);
  outwardSpeed<V>(spinsOf<V>(solver, bundle.offsetsA), slots.vector(Slot.LeverA), solver.h, curvature);
  const ofB = outwardSpeed<V>(spinsOf<V>(solver, bundle.offsetsB), slots.vector(Slot.LeverB), solver.h, lanes3<V>());
  curvature.difference(curvature, ofB);
}

/** −(h/2) ω × (ω × r), by which an anchor's tangent outruns its arc. */
function outwardSpeed<V>(spin: Lanes3<V>, lever: Lanes3<V>, h: f64, out: Lanes3<V>): Lanes3<V> {
  const share = mulAdd<V>(splat<V>(1), spin.dot(spin), splat<V>(-(h * h) / (UNSURE_TURN * UNSURE_TURN)));
  return out.scaled(out.cross(out.cross(spin, lever), spin), mul<V>(most<V>(splat<V>(0), share), splat<V>(0.5 * h)));
}

/** The unknowns hold the mean velocities, and the masses are those at the end of the substep. */
export function turnLevers<V>(solver: Solver): void {
  for (let bundle = firstJointBundle<V>(solver); isJointBundle<V>(solver, bundle); bundle = bundle.next) {
    turn<V>(bundle.slots.vector(Slot.LeverA), spinsOf<V>(solver, bundle.offsetsA), solver.h);
    turn<V>(bundle.slots.vector(Slot.LeverB), spinsOf<V>(solver, bundle.offsetsB), solver.h);
    computeJointMasses<V>(bundle, solver.masses.data);
  }
}

/** Cayley's rotation, which keeps the length at any angle. */
function turn<V>(lever: Lanes3<V>, spin: Lanes3<V>, h: f64): void {
  const across = lanes3<V>().cross(spin, lever);
  across.addScaled(lanes3<V>().cross(spin, across), splat<V>(0.5 * h));
  lever.addScaled(across, div<V>(splat<V>(h), mulAdd<V>(splat<V>(1), spin.dot(spin), splat<V>(0.25 * h * h))));
}

/** They are good until the next call. */
function spinsOf<V>(solver: Solver, offsets: usize): Lanes3<V> {
  return changetype<Velocities<V>>(gather<V>(solver.unknowns.data, offsets, memory.data(128, 16), false)).angular;
}
