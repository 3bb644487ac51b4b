/** Mountain ranges and beacon towers that rise from the cloud sea, which is at y = 0. They all point up. */
import { Random } from '../../core/math/random.js';
import { lerp, TAU } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { Model, polygon } from './geometry.js';
import type { Paint } from './geometry.js';

/** Metres about the centre that are left empty. */
export const LANDMARK_CLEARING = 650;

const ROCK: Paint = { color: [0.3, 0.24, 0.42] };
const SNOW: Paint = { color: [0.86, 0.76, 0.86] };
const STEEL: Paint = { color: [0.26, 0.24, 0.42] };
const BEACON: Paint = { color: [1, 0.42, 0.72], emission: 1 };

/** Each range's bearing in turns from +Z toward +X, its distance and its height. The sun's bearing is left low. */
const RANGES = [
  [0.02, 3300, 620],
  [0.15, 2300, 560],
  [0.25, 3800, 900],
  [0.36, 2000, 480],
  [0.47, 3100, 860],
  [0.58, 2200, 520],
  [0.68, 3600, 820],
  [0.79, 2100, 560],
  [0.93, 4800, 330],
] as const;
const TOWERS = [
  [0.065, 1350, 520],
  [0.3, 1150, 430],
  [0.53, 1400, 600],
  [0.73, 1200, 460],
  [0.965, 1700, 470],
] as const;

export function landmarks(): Model {
  const model = new Model();
  const random = new Random(11);
  for (const [bearing, distance, height] of RANGES) {
    for (let i = -2; i <= 2; i++) {
      const foot = place(bearing + (i * 0.62 * height) / distance / TAU, distance * lerp(0.88, 1.12, random.next()));
      peak(model, random, foot, height * (1 - 0.22 * Math.abs(i)) * lerp(0.75, 1.05, random.next()));
    }
  }
  for (const [bearing, distance, height] of TOWERS) {
    tower(model, place(bearing, distance), height);
    tower(model, place(bearing + 0.009, distance * 1.06), height * 0.62);
  }
  return model;
}

function place(bearing: number, distance: number): Vec3 {
  return [distance * Math.sin(TAU * bearing), 0, distance * Math.cos(TAU * bearing)];
}

function peak(model: Model, random: Random, [x, , z]: Vec3, height: number): void {
  const [levels, sides] = [6, 11];
  const ridges = Array.from({ length: sides }, () => lerp(0.65, 1.25, random.next()));
  const rings = Array.from({ length: levels + 1 }, (_, level) =>
    ridges.map((ridge, side): Vec3 => {
      const rough = level > 0 && level < levels ? 1 : 0;
      const rise = (level + rough * (random.next() - 0.5) * 0.8) / levels;
      const radius = height * ridge * (1 - level / levels) ** 1.25 * lerp(0.85, 1.1, random.next());
      const angle = (TAU * (side + 0.5 * random.next())) / sides;
      return [x + radius * Math.cos(angle), height * rise, z + radius * Math.sin(angle)];
    }),
  );
  const facet = (corners: Vec3[]): void =>
    model.face(
      corners,
      corners[0][1] + corners[1][1] + corners[2][1] > height * (1.5 + 0.6 * random.next()) ? SNOW : ROCK,
    );
  for (let level = 0; level < levels; level++) {
    for (let side = 0; side < sides; side++) {
      const [low, high, next] = [rings[level], rings[level + 1], (side + 1) % sides];
      facet([low[side], low[next], high[next]]);
      facet([low[side], high[next], high[side]]);
    }
  }
}

/** Height and radius as shares of a tower's height, and whether the span above is a lamp. */
const TOWER_PROFILE = [
  [0, 0.06, 0],
  [0.35, 0.028, 0],
  [0.6, 0.018, 0],
  [0.64, 0.085, 1],
  [0.652, 0.085, 0],
  [0.67, 0.022, 0],
  [0.74, 0.014, 0],
  [0.76, 0.046, 1],
  [0.77, 0.046, 0],
  [0.785, 0.011, 0],
  [0.93, 0.004, 1],
  [1, 0.001, 0],
] as const;

function tower(model: Model, [x, , z]: Vec3, height: number): void {
  const sections = TOWER_PROFILE.map(([y, r]) =>
    polygon([x, y * height, z], [r * height, 0, 0], [0, 0, r * height], 8),
  );
  model.loft(sections, (span) => (TOWER_PROFILE[span][2] ? BEACON : STEEL));
}
