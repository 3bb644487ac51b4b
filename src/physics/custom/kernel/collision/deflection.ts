/**
 * A hard blow sends a body off its forecast path, and what lies on the new one must be in its island before that is
 * solved. Along the normal, two bodies that would overrun each other by d part by (1 + e) d, shared by inverse mass.
 */
import { Body } from '../dynamics/body';
import { greater, lesser } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { SPECULATIVE_MARGIN } from '../tolerances';
import { World } from '../world';
import { bounds, lanesOf } from './bounds';
import { Pair } from './pair';

/** A deflection by less than this share of a body's size cannot carry it through anything. */
export const HARMLESS_SHARE: f64 = 0.25;
/** The new path is only a guess, so its box is widened by this share of the deflection. */
const SPREAD: f64 = 0.1;

/** A body that awaits more hard impacts than this is hemmed in, and no one of them says where it will go. */
const MOST_IMPACTS = 3;

/** @inline */
export function foreseeDeflection(world: World, pair: Pair): void {
  const closing = vec3().difference(pair.b.placed.motion, pair.a.placed.motion);
  const isFace = pair.cache.manifold(0).count > 2;
  const harmless = isFace ? pair.a.placed.margin : 0.5 * HARMLESS_SHARE * lesser(pair.a.size, pair.b.size);
  if (closing.lengthSquared() > harmless * harmless) shareOverrun(world, pair, closing);
}

function shareOverrun(world: World, pair: Pair, closing: Vec3): void {
  const a = pair.a.body;
  const b = pair.b.body;
  const inverseMass = a.inverseMass + b.inverseMass;
  if (inverseMass === 0) return;
  for (let i = 0; i < pair.cache.manifoldCount; i++) {
    const manifold = pair.cache.manifold(i);
    let gap = Infinity;
    let widest = -Infinity;
    for (let k = 0; k < manifold.count; k++) {
      gap = lesser(gap, manifold.point(k).gap);
      widest = greater(widest, manifold.point(k).gap);
    }
    const parting = ((1 + pair.material.restitution) * (closing.dot(manifold.normal) - max(gap, 0))) / inverseMass;
    if (parting <= 0) continue;
    // A body that lands flat on a stack is stopped by all of it, and the next one must not sink into that.
    const isFlat = manifold.count > 2 && widest - gap < pair.a.placed.margin;
    const weight = isFlat && a.isDynamic ? manifold.normal.dot(a.acceleration) : 0;
    note(world, a, manifold.normal, parting * (weight < 0 ? inverseMass : a.inverseMass), weight < 0);
    note(world, b, manifold.normal, -parting * (weight > 0 && b.isDynamic ? inverseMass : b.inverseMass), weight > 0);
  }
}

function note(world: World, body: Body, normal: Vec3, distance: f64, isLanding: bool): void {
  if (abs(distance) <= (isLanding ? SPECULATIVE_MARGIN : HARMLESS_SHARE * body.size)) return;
  const known = body.deflection.lengthSquared();
  body.impactCount++;
  if (distance * distance <= known) return;
  if (known === 0) world.deflected.push(body);
  body.deflection.copy(normal).scale(distance);
}

/** Bends the paths of the bodies that have been noted, and gives how many they are. */
export function deflect(world: World): i32 {
  const deflected = world.deflected;
  let kept = 0;
  for (let i = 0; i < deflected.length; i++) {
    const body = deflected.at(i);
    const deflection = body.deflection;
    if (body.impactCount > MOST_IMPACTS) {
      deflection.clear();
      continue;
    }
    deflected.put(kept++, body);
    for (let part = 0; part < body.colliderCount; part++) {
      const collider = body.collider(part);
      const placed = collider.placed;
      placed.motion.add(deflection);
      collider.box.place(placed, bounds());
      collider.bounds
        .sweep(lanesOf(deflection))
        .expand(SPREAD * deflection.length())
        .widen();
      world.broadPhase.fit(collider);
    }
    deflection.clear();
  }
  world.broadPhase.findNewPairs();
  return (deflected.length = kept);
}
