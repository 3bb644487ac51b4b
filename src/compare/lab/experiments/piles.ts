/** Piles. No formula says where a body ends, but none may lie in another or in the ground. */
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { greatest } from '../../stress-scenes/measures.js';
import { deepestOverlap, sinkings } from '../../stress-scenes/overlap.js';
import * as scenes from '../../stress-scenes/piles.js';
import type { Pile } from '../../stress-scenes/piles.js';
import { defineExperiment } from '../experiment.js';
import type { Setup } from '../experiment.js';
import { MILLIMETRES, sceneSetup, sideBySide } from '../scene-setup.js';

const SOLID = {
  formula: 'gap ≥ 0 between any two bodies',
  quantity: { label: 'Depth in the ground', unit: 'mm' },
  headline: { label: 'Deepest overlap at the end', unit: 'mm', tolerance: 1 },
};

/** The edges of the bin's inside. */
function binOutline({ halfWidth }: Pile, height: number): Vec3[][] {
  const ring = (y: number): Vec3[] =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ].map(([x, z]) => [x * halfWidth, y, z * halfWidth]);
  return [ring(0), ring(height), ...ring(0).map((foot) => [foot, vec3.addScaled(foot, vec3.Y, height)])];
}

/** `height` is as much of it as is kept in view. */
function settling(pile: Pile, duration: number, height: number): Setup {
  const { halfWidth, walled } = pile;
  return sceneSetup(pile, {
    duration,
    from: walled ? [0.15, 0.3, 1] : [0.1, 0.7, 1],
    ...sideBySide([0, height / 2, 0], [halfWidth, height / 2, halfWidth], halfWidth + (walled ? 2 : 0)),
    guides: walled ? binOutline(pile, height) : [],
    watch(bodies) {
      const observe = (): number => MILLIMETRES * greatest(sinkings(pile, bodies));
      return { observe, headline: () => Math.max(observe(), MILLIMETRES * deepestOverlap(pile, bodies)) };
    },
  });
}

const PILES = { balls: scenes.ballPile, boxes: scenes.boxPile, drums: scenes.drumPile };

export const pile = defineExperiment({
  name: 'pile',
  title: 'A pile in a bin',
  description:
    'Balls, boxes or drums of 64 sides are poured into a bin, whose walls are the white lines. Overlap is measured ' +
    'from the true shapes, so the rounded edges of Havok’s boxes count as overlap.',
  ...SOLID,
  parameters: {
    shape: { label: 'Bodies', choices: ['balls', 'boxes', 'drums'], default: 'boxes' },
    count: { label: 'Count', unit: '', min: 10, max: 1000, step: 10, default: 90, whole: true },
  },
  setup: ({ shape, count }) => settling(PILES[shape](count), 4, 10),
});

export const terrain = defineExperiment({
  name: 'terrain',
  title: 'Rocks on hills',
  description: 'Hulls of 14 points, each of its own, fall on hills made of triangles and tumble to rest.',
  ...SOLID,
  parameters: { count: { label: 'Rocks', unit: '', min: 1, max: 500, step: 1, default: 25, whole: true } },
  setup: ({ count }) => settling(scenes.hullsOnTerrain(count), 4, 3),
});

export const crates = defineExperiment({
  name: 'crates',
  title: 'Crates on a fine mesh',
  description: 'Four crates of 2 m drop on a flat mesh, where each lies on hundreds of triangles at once.',
  ...SOLID,
  parameters: { cell: { label: 'Size of a cell', unit: 'm', min: 0.1, max: 2, step: 0.1, default: 0.1 } },
  setup: ({ cell }) => settling(scenes.cratesOnMesh(cell), 1.5, 2),
});

export const roughHulls = defineExperiment({
  name: 'rough-hulls',
  title: 'Hulls as files hold them',
  description:
    'Drums of 16 sides were modelled at a slant and saved with six decimals, and coins of 64 sides have 1 µm of noise. ' +
    'Their faces are flat only to rounding. A solver that takes each sliver for a face rocks on them, and sinks.',
  ...SOLID,
  parameters: {
    shape: { label: 'Bodies', choices: ['drums', 'coins'], default: 'coins' },
    count: { label: 'Count', unit: '', min: 1, max: 36, step: 1, default: 9, whole: true },
  },
  setup: ({ shape, count }) => settling((shape === 'drums' ? scenes.slantedDrums : scenes.noisyCoins)(count), 1.5, 1),
});
