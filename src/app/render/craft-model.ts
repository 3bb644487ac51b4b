/** The hover craft: a fuselage between two engine pods, about the size of the board's hull. Its nose is along +Z. */
import type { Vec3 } from '../../core/math/vec3.js';
import { Model, polygon } from './geometry.js';
import type { Paint } from './geometry.js';

const SHELL: Paint = { color: [0.93, 0.93, 0.97], gloss: 0.45 };
const CARBON: Paint = { color: [0.13, 0.13, 0.2], gloss: 0.35 };
const METAL: Paint = { color: [0.36, 0.36, 0.46], gloss: 0.8 };
const GLASS: Paint = { color: [0.03, 0.05, 0.13], gloss: 1 };
const LIVERY: Paint = { color: [1, 1, 1], tinted: 1, gloss: 0.3, emission: 0.2 };
const LAMP: Paint = { color: [1, 1, 1], tinted: 1, emission: 1 };
const CORE: Paint = { color: [1, 1, 1], tinted: 0.35, emission: 1 };

const POD_X = 0.47;
/** Where the flames start. */
export const NOZZLES: readonly Vec3[] = [
  [POD_X, 0, -1.14],
  [-POD_X, 0, -1.14],
];

/** z, half width, top and bottom. */
const FUSELAGE = [
  [-1.0, 0.15, 0.1, -0.05],
  [-0.86, 0.23, 0.17, -0.11],
  [-0.35, 0.29, 0.21, -0.15],
  [0.2, 0.27, 0.15, -0.14],
  [0.75, 0.17, 0.06, -0.11],
  [1.08, 0.08, 0, -0.08],
  [1.24, 0.015, -0.045, -0.06],
] as const;
/** z, half width and half height. */
const CANOPY = [
  [-0.62, 0.03, 0.05],
  [-0.36, 0.14, 0.17],
  [-0.05, 0.16, 0.2],
  [0.26, 0.13, 0.13],
  [0.58, 0.02, 0.01],
] as const;
/** z, half width, half height and the paint of the span ahead. */
const POD = [
  [-1.04, 0.085, 0.085, LAMP],
  [-1.13, 0.115, 0.115, METAL],
  [-1.12, 0.14, 0.14, METAL],
  [-0.96, 0.16, 0.16, LAMP],
  [-0.925, 0.16, 0.16, CARBON],
  [-0.84, 0.17, 0.165, SHELL],
  [-0.3, 0.16, 0.145, LIVERY],
  [-0.02, 0.14, 0.12, SHELL],
  [0.5, 0.08, 0.07, CARBON],
  [0.86, 0.015, 0.015, CARBON],
] as const;

export function craftModel(): Model {
  const model = new Model();
  addFuselage(model);
  for (const side of [1, -1]) {
    addPod(model, side);
    addPlate(
      model,
      side,
      [
        [0.2, 0.02, -0.8],
        [0.2, 0.02, 0.55],
      ],
      [
        [0.45, 0, -0.85],
        [0.45, 0, 0.1],
      ],
      CARBON,
      CARBON,
    );
    addPlate(
      model,
      side,
      [
        [0.58, 0.02, -0.92],
        [0.58, 0.02, -0.15],
      ],
      [
        [0.84, -0.07, -1.08],
        [0.84, -0.07, -0.78],
      ],
      SHELL,
      LAMP,
    );
    addPlate(
      model,
      side,
      [
        [0.48, 0.13, -0.92],
        [0.48, 0.12, -0.35],
      ],
      [
        [0.62, 0.46, -1.16],
        [0.62, 0.46, -0.95],
      ],
      LIVERY,
      LAMP,
    );
  }
  return model;
}

function addFuselage(model: Model): void {
  const sections = FUSELAGE.map(([z, width, top, bottom]): Vec3[] => {
    const waist = 0.6 * bottom + 0.4 * top;
    const half: Vec3[] = [
      [0.24 * width, top, z],
      [0.68 * width, 0.78 * top + 0.22 * waist, z],
      [width, waist, z],
      [0.6 * width, bottom, z],
    ];
    return [...half, ...half.toReversed().map(([x, y]): Vec3 => [-x, y, z])];
  });
  const around = [SHELL, SHELL, CARBON, LAMP, CARBON, SHELL, SHELL, LIVERY];
  model.loft(sections, (span, side) => (span === 0 ? CARBON : around[side]));
  model.face(sections[0], CARBON);
  model.face(polygon([0, 0.03, -1.005], [0.15, 0, 0], [0, 0.025, 0], 4), LAMP);
  const canopy = CANOPY.map(([z, width, height]) =>
    polygon([0, 0.13 - 0.07 * z, z], [width, 0, 0], [0, height, 0], 12),
  );
  model.loft(canopy, (span) => (span === 0 ? CARBON : GLASS));
}

function addPod(model: Model, side: number): void {
  const sections = POD.map(([z, width, height]) =>
    polygon([side * POD_X, -0.05 * Math.max(z, 0), z], [width, 0, 0], [0, height, 0], 10),
  );
  model.loft(sections, (span) => POD[span][3]);
  model.face(sections[0], CORE);
}

type Chord = readonly [trailing: Vec3, leading: Vec3];

/** A wing or fin from `root` to `tip`, whose last tenth has the paint `edge`. */
function addPlate(model: Model, side: number, root: Chord, tip: Chord, paint: Paint, edge: Paint): void {
  const [dx, dy] = [tip[0][0] - root[0][0], tip[0][1] - root[0][1]];
  const sections = [0, 0.88, 1].map((t): Vec3[] => {
    const thickness = (0.03 - 0.018 * t) / Math.hypot(dx, dy);
    const at = (chord: number, lift: number): Vec3 => {
      const mix = (axis: number): number =>
        (1 - t) * (root[0][axis] + chord * (root[1][axis] - root[0][axis])) +
        t * (tip[0][axis] + chord * (tip[1][axis] - tip[0][axis]));
      return [side * (mix(0) - lift * dy * thickness), mix(1) + lift * dx * thickness, mix(2)];
    };
    return [at(0, 0.5), at(0.55, 1), at(1, 0), at(0.55, -1), at(0, -0.5)];
  });
  model.loft(sections, (span) => (span === 0 ? paint : edge));
  model.face(sections[2], edge);
}
