/** The models of a map. Each stands on the origin, faces +X and reaches about 1 to either side. */
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { Model, polygon } from '../../render/geometry.js';
import type { Paint } from '../../render/geometry.js';

const TEAM: Paint = { color: [1, 1, 1], tinted: 1 };
const TEAM_DARK: Paint = { color: [0.62, 0.62, 0.62], tinted: 1 };
const STEEL: Paint = { color: [0.8, 0.83, 0.88], gloss: 0.5 };
const IRON: Paint = { color: [0.24, 0.24, 0.3] };
const SKIN: Paint = { color: [0.93, 0.72, 0.56] };
const WOOD: Paint = { color: [0.46, 0.3, 0.17] };
const STRAW: Paint = { color: [0.9, 0.78, 0.4] };
const PLASTER: Paint = { color: [0.9, 0.86, 0.76] };
const STONE: Paint = { color: [0.56, 0.55, 0.56] };
const ROCK: Paint = { color: [0.47, 0.41, 0.37] };
const GOLD: Paint = { color: [0.95, 0.72, 0.14], emission: 0.6 };
const DARK: Paint = { color: [0.06, 0.05, 0.07] };

type Ring = readonly [height: number, radius: number];

/** A solid of revolution about the vertical through `base`, closed at the top. */
function turned(model: Model, base: Vec3, sides: number, rings: readonly Ring[], paint: Paint): void {
  const sections = rings.map(([y, r]) => polygon(vec3.add(base, [0, y, 0]), [r, 0, 0], [0, 0, -r], sides));
  model.loft(sections, () => paint);
  if (rings[rings.length - 1][1] > 0) model.face(sections[sections.length - 1], paint);
}

function post(model: Model, base: Vec3, sides: number, height: number, radii: Ring, paint: Paint): void {
  const foot: Ring = [0, radii[0]];
  turned(model, base, sides, [foot, [height, radii[1]]], paint);
}

/** A box standing on `base`. With `top` it narrows to those shares of its length and width, as a roof does. */
function block(model: Model, base: Vec3, [x, height, z]: Vec3, paint: Paint, top = [1, 1]): void {
  const section = (y: number, [u, v]: readonly number[]): Vec3[] =>
    polygon(vec3.add(base, [0, y, 0]), [Math.SQRT2 * x * u, 0, 0], [0, 0, -Math.SQRT2 * z * v], 4);
  model.loft([section(0, [1, 1]), section(height, top)], () => paint);
  model.face(section(height, top), paint);
}

function person(model: Model, y = 0): void {
  post(model, [0, y, 0], 6, 1.15, [0.42, 0.62], TEAM);
  post(model, [0.04, y + 1.15, 0], 5, 0.45, [0.3, 0.32], SKIN);
}

function soldier(model: Model, y = 0): void {
  person(model, y);
  post(model, [0, y + 1.5, 0], 5, 0.45, [0.37, 0], STEEL);
  block(model, [0.5, y + 0.3, -0.42], [0.07, 0.85, 0.34], TEAM_DARK);
  block(model, [0.45, y + 0.7, 0.58], [0.11, 1.3, 0.06], STEEL, [0.2, 1]);
}

const BUILDERS = {
  soldier: (model: Model) => soldier(model),
  worker(model: Model) {
    person(model);
    post(model, [0, 1.52, 0], 6, 0.32, [0.52, 0], STRAW);
    block(model, [0.4, 0.4, 0.6], [0.06, 1.2, 0.06], WOOD);
    block(model, [0.48, 1.5, 0.6], [0.34, 0.16, 0.07], STEEL);
  },
  gunner(model: Model) {
    person(model);
    post(model, [0, 1.45, 0], 5, 0.55, [0.42, 0], TEAM_DARK);
    block(model, [0.55, 0.95, 0.42], [0.65, 0.16, 0.08], IRON);
  },
  rider(model: Model) {
    for (const x of [-0.6, 0.5]) block(model, [x, 0, 0], [0.12, 0.5, 0.28], IRON);
    block(model, [-0.05, 0.45, 0], [0.8, 0.5, 0.33], WOOD);
    block(model, [0.85, 0.8, 0], [0.3, 0.6, 0.16], WOOD, [0.6, 1]);
    post(model, [-0.15, 0.8, 0], 6, 0.85, [0.46, 0.36], TEAM);
    post(model, [-0.15, 1.65, 0], 5, 0.5, [0.28, 0.1], STEEL);
  },
  mage(model: Model) {
    post(model, [0, 0, 0], 6, 1.2, [0.7, 0.3], TEAM);
    post(model, [0, 1.2, 0], 5, 0.35, [0.28, 0.28], SKIN);
    post(model, [0, 1.5, 0], 6, 0.8, [0.46, 0], TEAM_DARK);
    block(model, [0.5, 0.2, 0.55], [0.05, 1.6, 0.05], WOOD);
    post(model, [0.5, 1.8, 0.55], 4, 0.35, [0.2, 0], GOLD);
  },
  engine(model: Model) {
    for (const z of [-0.68, 0.68]) block(model, [0, 0, z], [0.9, 0.42, 0.18], IRON, [0.85, 1]);
    block(model, [0, 0.2, 0], [0.8, 0.55, 0.55], TEAM, [0.8, 0.85]);
    post(model, [-0.1, 0.75, 0], 6, 0.35, [0.45, 0.34], TEAM_DARK);
    block(model, [0.6, 0.82, 0], [0.5, 0.2, 0.1], STEEL);
  },
  flyer(model: Model) {
    block(model, [0, 0, 0], [0.8, 0.4, 0.24], PLASTER, [0.6, 0.5]);
    post(model, [0.85, 0.1, 0], 4, 0.35, [0.28, 0], STRAW);
    for (const side of [-1, 1]) {
      const [front, back]: Vec3[] = [0.55, -0.35].map((x) => [x, 0.25, 0.15 * side]);
      const [wrist, tip]: Vec3[] = [0.5, -0.55].map((x, i) => [x, 0.6 - 0.25 * i, (0.9 + 0.8 * i) * side]);
      model.face([front, wrist, back], TEAM);
      model.face([wrist, tip, back], TEAM_DARK);
      model.face([back, [-1.3, 0.3, 0.45 * side], [-1, 0.2, 0]], TEAM);
    }
  },
  boat(model: Model) {
    const deck = (y: number, size: number): Vec3[] => polygon([0, y, 0], [0, 0, 0.6 * size], [1.15 * size, 0, 0], 6);
    model.loft([deck(0, 0.75), deck(0.4, 1)], () => TEAM_DARK);
    model.face(deck(0.34, 0.97), WOOD);
    block(model, [0, 0.3, 0], [0.05, 1.6, 0.05], WOOD);
    block(model, [0.14, 0.65, 0], [0.12, 1.1, 0.62], TEAM, [0.3, 0.7]);
  },
  turtle(model: Model) {
    post(model, [0, 0.15, 0], 6, 0.55, [0.85, 0.45], TEAM);
    block(model, [0.92, 0.15, 0], [0.26, 0.32, 0.2], STRAW);
    for (const x of [-0.45, 0.45]) block(model, [x, 0, 0], [0.15, 0.2, 0.9], STRAW);
  },
  trap(model: Model) {
    post(model, [0, 0, 0], 8, 0.35, [0.85, 0.65], IRON);
    post(model, [0, 0.35, 0], 6, 0.2, [0.35, 0.25], TEAM);
  },
  hall(model: Model) {
    block(model, [0, 0, 0], [1, 0.08, 1], STONE);
    block(model, [0, 0, 0], [0.72, 0.6, 0.68], PLASTER);
    block(model, [0, 0.6, 0], [0.8, 0.45, 0.76], TEAM, [0.3, 0.3]);
    block(model, [0, 1, 0], [0.2, 0.3, 0.2], PLASTER);
    block(model, [0, 1.3, 0], [0.27, 0.35, 0.27], TEAM_DARK, [0, 0]);
    block(model, [0, 0.08, 0.68], [0.17, 0.38, 0.03], WOOD);
    for (const corner of polygon(vec3.ZERO, [1.08, 0, 0], [0, 0, 1.08], 4)) {
      post(model, corner, 6, 0.75, [0.23, 0.2], STONE);
      post(model, vec3.add(corner, [0, 0.75, 0]), 6, 0.35, [0.26, 0], TEAM_DARK);
    }
  },
  house(model: Model) {
    block(model, [0, 0, 0], [1, 0.1, 1], STONE);
    block(model, [0, 0, 0], [0.82, 0.85, 0.75], PLASTER);
    block(model, [0, 0.85, 0], [0.94, 0.65, 0.86], TEAM, [0.85, 0.03]);
    block(model, [0.45, 1, -0.3], [0.12, 0.7, 0.12], STONE);
    block(model, [-0.3, 0.1, 0.75], [0.18, 0.52, 0.03], WOOD);
    block(model, [0.35, 0.35, 0.75], [0.15, 0.25, 0.03], GOLD);
  },
  tower(model: Model) {
    block(model, [0, 0, 0], [1, 0.15, 1], STONE);
    post(model, [0, 0, 0], 8, 1.9, [0.85, 0.6], PLASTER);
    post(model, [0, 1.9, 0], 8, 0.35, [0.78, 0.78], WOOD);
    post(model, [0, 2.25, 0], 8, 0.9, [0.92, 0], TEAM);
  },
  goldMine(model: Model) {
    block(model, [0, 0, 0], [1, 0.25, 1], ROCK, [0.88, 0.88]);
    post(model, [0, 0.2, -0.1], 7, 0.8, [0.9, 0.35], ROCK);
    post(model, [0.45, 0.2, -0.4], 5, 1.05, [0.5, 0.1], STONE);
    block(model, [0, 0, 0.7], [0.24, 0.55, 0.3], DARK);
    block(model, [0, 0.55, 0.72], [0.38, 0.1, 0.3], WOOD);
    for (const x of [-0.29, 0.29]) block(model, [x, 0, 0.72], [0.05, 0.55, 0.3], WOOD);
    for (const [i, place] of polygon([0, 0.2, -0.05], [0.75, 0, 0], [0, 0, 0.7], 6).entries()) {
      if (place[2] < 0.5) post(model, place, 4, 0.5 + 0.15 * (i % 3), [0.22, 0], GOLD);
    }
    post(model, [-0.05, 1, -0.1], 4, 0.3, [0.22, 0], GOLD);
  },
  tree(model: Model) {
    post(model, vec3.ZERO, 4, 0.7, [0.25, 0.2], WOOD);
    post(model, [0, 0.5, 0], 6, 1.5, [1.12, 0], TEAM_DARK);
    post(model, [0, 1.3, 0], 6, 1.6, [0.8, 0], TEAM);
  },
  boulder(model: Model) {
    post(model, vec3.ZERO, 5, 0.9, [1.1, 0.6], STONE);
    post(model, [0.5, 0, 0.45], 5, 0.5, [0.55, 0.3], ROCK);
  },
  gate(model: Model) {
    block(model, vec3.ZERO, [0.85, 0.75, 0.55], WOOD);
    for (const y of [0.15, 0.5]) block(model, [0, y, 0], [0.85, 0.08, 0.65], IRON);
    for (const x of [-0.85, 0.85]) block(model, [x, 0, 0], [0.15, 1, 1], STONE);
  },
  barrow(model: Model) {
    block(model, vec3.ZERO, [1, 0.3, 1], IRON, [0.9, 0.9]);
    block(model, [0, 0.3, 0], [0.75, 0.5, 0.75], TEAM_DARK, [0.4, 0.4]);
    for (const corner of polygon([0, 0.3, 0], [1.05, 0, 0], [0, 0, 1.05], 4))
      post(model, corner, 4, 0.8, [0.18, 0], PLASTER);
  },
  totem(model: Model) {
    post(model, vec3.ZERO, 5, 2.2, [0.45, 0.3], WOOD);
    block(model, [0, 1.4, 0], [0.35, 0.5, 0.9], TEAM, [1, 0.5]);
  },
  chest(model: Model) {
    block(model, vec3.ZERO, [0.9, 0.7, 0.65], WOOD);
    block(model, [0, 0.7, 0], [0.95, 0.35, 0.7], GOLD, [1, 0.5]);
  },
  /** What a worker carries. */
  load: (model: Model) => block(model, [-0.65, 0.7, 0], [0.32, 0.75, 0.5], TEAM, [0.7, 0.7]),
};

export type Figure = keyof typeof BUILDERS;

export function buildFigure(figure: Figure): Model {
  const model = new Model();
  BUILDERS[figure](model);
  return model;
}
