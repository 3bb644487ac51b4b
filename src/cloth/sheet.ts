/** The state of a rectangle of cloth: a grid of particles in flat arrays, numbered row by row. */
import { checkNonNegative, checkPositive, checkWholeNumber } from '../core/checks.js';

/** Particles along one side. A sheet of this many by this many already takes longer to step than a frame lasts. */
const MAX_PARTICLES = 256;

export interface Fabric {
  /** In kg/m². */
  readonly density: number;
  /** In N/m: force along a metre of edge for each radian of shear. */
  readonly shear: number;
  /** In N·m: moment along a metre of fold for each unit of curvature. */
  readonly bending: number;
  /** Drag coefficients for air that meets the face, runs along a row, and runs along a column. */
  readonly drag: readonly [face: number, along: number, across: number];
}

export interface Cut {
  /** Particles in a row, which runs along `length`, and in a column, which runs along `width`. */
  readonly columns: number;
  readonly rows: number;
  /** In metres. */
  readonly length: number;
  readonly width: number;
  readonly fabric: Fabric;
}

/** All the rows, or all the columns. Strides are in particles. */
export interface Threads {
  readonly count: number;
  /** From one thread to the next. */
  readonly pitch: number;
  readonly particles: number;
  /** From one particle of a thread to the next. */
  readonly stride: number;
  /** In metres: the rest length of an edge, and the distance between threads. */
  readonly edge: number;
  readonly gap: number;
}

export class Sheet {
  readonly count: number;
  readonly warp: Threads;
  readonly weft: Threads;
  /** x, y, z of each particle. */
  readonly positions: Float64Array;
  readonly velocities: Float64Array;
  /** Positions at the start of the substep. */
  readonly origins: Float64Array;
  /** In kg: each particle carries the cloth that is nearest to it. */
  readonly masses: Float64Array;
  /** 0 for a pin. */
  readonly inverseMasses: Float64Array;
  /** The substep's length in seconds. A field, since V8 boxes a fraction that is passed as an argument. */
  h = 0.5;

  constructor(readonly cut: Cut) {
    const { columns, rows, length, width, fabric } = checkCut(cut);
    const [along, across] = [length / (columns - 1), width / (rows - 1)];
    this.count = columns * rows;
    this.warp = { count: rows, pitch: columns, particles: columns, stride: 1, edge: along, gap: across };
    this.weft = { count: columns, pitch: 1, particles: rows, stride: columns, edge: across, gap: along };
    this.positions = new Float64Array(3 * this.count);
    this.velocities = new Float64Array(3 * this.count);
    this.origins = new Float64Array(3 * this.count);
    const share = (index: number, of: number): number => (index === 0 || index === of - 1 ? 0.5 : 1);
    this.masses = Float64Array.from(
      { length: this.count },
      (_, i) => fabric.density * along * across * share(i % columns, columns) * share(Math.floor(i / columns), rows),
    );
    this.inverseMasses = this.masses.map((mass) => 1 / mass);
  }
}

function checkCut(cut: Cut): Cut {
  for (const side of ['columns', 'rows'] as const) checkWholeNumber(side, cut[side], 2, MAX_PARTICLES);
  for (const side of ['length', 'width'] as const) checkPositive(side, cut[side]);
  checkPositive('fabric.density', cut.fabric.density);
  for (const kind of ['shear', 'bending'] as const) checkNonNegative(`fabric.${kind}`, cut.fabric[kind]);
  for (const i of [0, 1, 2]) checkNonNegative(`fabric.drag[${i}]`, cut.fabric.drag[i]);
  return cut;
}
