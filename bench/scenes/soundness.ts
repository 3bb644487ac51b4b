/** Whether a scene stayed sound. A time counts only if it did. */
import { drift, energyGained, greatest, jointGaps, total } from '../../src/compare/stress-scenes/measures.js';
import { deepestOverlap, escapes, sinkings } from '../../src/compare/stress-scenes/overlap.js';
import type { Pile } from '../../src/compare/stress-scenes/piles.js';
import type { Scene } from '../../src/compare/stress-scenes/scene.js';
import * as vec3 from '../../src/core/math/vec3.js';
import { massProperties } from '../../src/physics/mass-properties.js';
import type { BodyState } from '../../src/physics/world.js';
import type { Verdict } from '../group.js';

export type Check<S extends Scene = Scene> = (scene: S, states: readonly BodyState[]) => Verdict;

/** In metres: a tenth of the width of the bodies in these scenes. */
const MAX_OVERLAP = 0.08;
/**
 * The least share of a pile in a bin that is solid. Balls start at 0.32 and heap to over a half; cubes start at 0.13
 * and, propped on their corners, heap to over a third.
 */
const MIN_PACKING = { balls: 0.45, others: 0.3 };
/** Root mean square, in m/s. The top layer lands at over 10 m/s; a pile that still moves at a tenth of it has burst. */
const MAX_SPEED = 1;
/** In metres: a cube of 1 m that has moved further has left its place. */
const MAX_DRIFT = 0.5;
/** The share of its energy that a crash with no bounce may keep. Boxes that pass through one another keep it all. */
const MAX_ENERGY_KEPT = 0.5;
/** In metres: a joint that is further apart than its bodies are long has failed. */
const MAX_GAP = 0.25;

const millimetres = (metres: number): string => `${(metres * 1000).toFixed(1)} mm`;

function meanSpeed(states: readonly BodyState[]): number {
  return Math.sqrt(total(states.map(({ velocity }) => vec3.dot(velocity, velocity))) / states.length);
}

export const checkContained: Check<Pile> = (pile, states) => {
  const escaped = escapes(pile, states);
  return escaped > 0 ? { fault: `${escaped} escaped` } : {};
};

function packingOf({ dynamics, halfWidth }: Pile, states: readonly BodyState[]): number {
  const height = (2 * total(states.map(({ position }) => position[1]))) / states.length;
  return (states.length * massProperties(dynamics[0].shape).volume) / (4 * halfWidth * halfWidth * height);
}

export const checkPile: Check<Pile> = (pile, states) => {
  const { fault } = checkContained(pile, states);
  if (fault) return { fault };
  const overlap = Math.max(deepestOverlap(pile, states), greatest(sinkings(pile, states)));
  const speed = meanSpeed(states);
  const note = `overlap ${millimetres(overlap)}, ${speed.toFixed(2)} m/s`;
  if (!(overlap <= MAX_OVERLAP)) return { fault: `sank: ${note}` };
  const least = MIN_PACKING[pile.dynamics[0].shape.type === 'sphere' ? 'balls' : 'others'];
  const isLoose = pile.walled && packingOf(pile, states) < least;
  return speed <= MAX_SPEED && !isLoose ? { note } : { fault: `did not settle: ${note}` };
};

export const checkStanding: Check = (scene, states) => {
  const furthest = drift(scene, states);
  const note = `drift ${millimetres(furthest)}`;
  return furthest <= MAX_DRIFT ? { note } : { fault: `fell: ${note}` };
};

export const checkCrash: Check = (scene, states) => {
  const thrown = total(scene.dynamics.map(({ velocity = vec3.ZERO }) => vec3.dot(velocity, velocity) / 2));
  const [kept, overlap] = [energyGained(scene, states) / thrown, deepestOverlap(scene, states)];
  const note = `${(100 * kept).toFixed(1)}% of the energy left, overlap ${millimetres(overlap)}`;
  return kept <= MAX_ENERGY_KEPT && overlap <= MAX_OVERLAP ? { note } : { fault: note };
};

/** For a scene that is let go at rest. */
export const checkJoined: Check = (scene, states) => {
  const gap = greatest(jointGaps(scene, states));
  const note = `widest joint ${millimetres(gap)}`;
  if (!(energyGained(scene, states) <= 0)) return { fault: `gained energy: ${note}` };
  if (scene.statics.length > 0 && states.some(({ position }) => position[1] < 0)) return { fault: `sank: ${note}` };
  return gap <= MAX_GAP ? { note } : { fault: `came apart: ${note}` };
};
