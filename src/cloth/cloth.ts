/** A sheet of cloth in motion, by position-based dynamics in small substeps. A step allocates nothing. */
import type { Vec3 } from '../core/math/vec3.js';
import {
  borrowVector,
  checkPositive,
  checkRange,
  checkVector,
  checkWholeNumber,
  MAX_MAGNITUDE,
  refuse,
} from '../core/checks.js';
import { Air } from './air.js';
import { BallContact, TELEPORT_SPEED } from './ball.js';
import type { Ball } from './ball.js';
import { Floor } from './floor.js';
import { Sheet } from './sheet.js';
import type { Cut } from './sheet.js';
import { Sleep } from './sleep.js';
import { solveBending, solveShear } from './stiffness.js';
import { limitStrain } from './strain-limit.js';
import { solveStretch, stretchScratch } from './stretch.js';

/** In seconds: the longest stall that the fixed-step clock catches up. */
const LONGEST_STEP = 0.1;
/** In substeps. A step that is a whole number of them but for rounding gets no extra one. */
const ROUNDING = 1e-6;

export interface ClothOptions extends Cut {
  /** The particles that are held, each as `row * columns + column`. */
  readonly pins: readonly number[];
  /** Substeps a second, at least. */
  readonly rate: number;
  /** Seconds with no wind, no ball near and still pins, after which it comes to rest. By default it never does. */
  readonly sleepAfter?: number;
}

export function firstColumn(columns: number, rows: number): number[] {
  return Array.from({ length: rows }, (_, row) => row * columns);
}

export class Cloth {
  readonly sheet: Sheet;
  readonly air: Air;
  readonly floor = new Floor();
  /** In m/s². */
  readonly gravity = Float64Array.of(0, -9.8, 0);
  /** x, y, z of each pin at the end of the next step. A pin goes there in a straight line. */
  readonly pinTargets: Float64Array;
  /** The positions before the last step, for drawing between two. */
  readonly before: Float64Array;
  readonly #pins: Uint32Array;
  /** The whole first column is pinned. The strain limit pulls toward it, and would drag any other cloth along. */
  readonly #hoisted: boolean;
  readonly #rate: number;
  readonly #ball: BallContact;
  readonly #sleep: Sleep;
  readonly #scratch: Float64Array;

  /** It starts at the origin, with its rows along +X and its columns hanging down. */
  constructor(options: ClothOptions) {
    const { columns, rows, length, width, fabric } = options;
    const sheet = (this.sheet = new Sheet({ columns, rows, length, width, fabric }));
    this.#pins = Uint32Array.from(options.pins, (pin) => checkWholeNumber('a pin', pin, 0, sheet.count - 1));
    this.#rate = checkRange('rate', options.rate, 1, 100_000);
    for (const pin of this.#pins) sheet.inverseMasses[pin] = 0;
    this.#hoisted = firstColumn(columns, rows).every((i) => sheet.inverseMasses[i] === 0);
    this.pinTargets = new Float64Array(3 * this.#pins.length);
    this.before = new Float64Array(3 * sheet.count);
    this.air = new Air(sheet);
    this.#ball = new BallContact(sheet);
    const { gravity, pinTargets } = this;
    this.#sleep = new Sleep(sheet, { wind: this.air.wind, gravity, pinTargets }, options.sleepAfter ?? Infinity);
    this.#scratch = stretchScratch(sheet);
    this.lay([0, 0, 0], [1, 0, 0], [0, -1, 0]);
  }

  /** Lays it flat from `corner`, pins and all. `along` and `across` are the unit directions of a row and a column. */
  lay(corner: Vec3, along: Vec3, across: Vec3, velocity: Vec3 = [0, 0, 0]): void {
    for (const [name, vector] of Object.entries({ corner, along, across, velocity })) checkVector(name, vector);
    const { positions, velocities, count, warp } = this.sheet;
    for (let i = 0; i < count; i++) {
      const [s, t] = [(i % warp.particles) * warp.edge, Math.floor(i / warp.particles) * warp.gap];
      for (let k = 0; k < 3; k++) positions[3 * i + k] = corner[k] + s * along[k] + t * across[k];
      velocities.set(velocity, 3 * i);
    }
    this.before.set(positions);
    this.#settlePins();
  }

  /** Takes on the shape, motion and weather of a cloth of the same cut. */
  copy(other: Cloth): void {
    this.sheet.positions.set(other.sheet.positions);
    this.sheet.velocities.set(other.sheet.velocities);
    this.before.set(other.before);
    this.air.time = other.air.time;
    this.air.drift = other.air.drift;
    this.#settlePins();
  }

  /** Call when the ball has been put somewhere else, so that it sweeps through nothing on the way. */
  forgetBall(): void {
    this.#ball.forget();
  }

  step(dt: number, ball: Ball | null = null): void {
    this.#check(dt, ball);
    const { sheet } = this;
    const substeps = Math.max(1, Math.ceil(dt * this.#rate - ROUNDING));
    sheet.h = dt / substeps;
    this.#followTeleport(substeps);
    this.before.set(sheet.positions);
    if (this.#sleep.advance(substeps, ball)) return this.forgetBall();
    this.#ball.aim(ball, substeps);
    this.air.advance(substeps);
    for (let left = substeps; left > 0; left--) {
      this.air.drag();
      this.#predict(left);
      solveBending(sheet, sheet.weft, left, substeps);
      solveBending(sheet, sheet.warp, left, substeps);
      solveShear(sheet);
      solveStretch(sheet, sheet.weft, this.#scratch);
      solveStretch(sheet, sheet.warp, this.#scratch);
      this.floor.support(sheet);
      this.#ball.push();
      if (this.#hoisted) limitStrain(sheet);
      this.#measureVelocities();
    }
  }

  /** One NaN would spread through the cloth for good, so it is refused before anything has moved. */
  #check(dt: number, ball: Ball | null): void {
    if (!(dt > 0 && dt <= LONGEST_STEP)) refuse('dt', `above 0 and at most ${LONGEST_STEP}`, dt);
    if (ball) {
      borrowVector('ball.position', ball.position);
      if (!(ball.radius > 0 && ball.radius <= MAX_MAGNITUDE)) checkPositive('ball.radius', ball.radius);
    }
    checkAll('a pin target', this.pinTargets);
    checkAll('wind', this.air.wind);
    checkAll('gravity', this.gravity);
  }

  #settlePins(): void {
    const { positions } = this.sheet;
    for (const [n, pin] of this.#pins.entries()) this.pinTargets.set(positions.subarray(3 * pin, 3 * pin + 3), 3 * n);
    this.#sleep.wake();
    this.forgetBall();
  }

  /** When the first pin leaps, the whole cloth goes with it as it is, and is not dragged there. */
  #followTeleport(substeps: number): void {
    if (this.#pins.length === 0) return;
    const { positions: x, h } = this.sheet;
    const first = 3 * this.#pins[0];
    const dx = this.pinTargets[0] - x[first];
    const dy = this.pinTargets[1] - x[first + 1];
    const dz = this.pinTargets[2] - x[first + 2];
    if (Math.sqrt(dx * dx + dy * dy + dz * dz) <= TELEPORT_SPEED * h * substeps) return;
    for (let p = 0; p < x.length; p += 3) {
      x[p] += dx;
      x[p + 1] += dy;
      x[p + 2] += dz;
    }
    this.forgetBall();
  }

  /** x += (v + g h) h, while each pin covers its share of the way that is left. */
  #predict(substepsLeft: number): void {
    const { positions: x, velocities: v, origins, h } = this.sheet;
    const gx = this.gravity[0] * h;
    const gy = this.gravity[1] * h;
    const gz = this.gravity[2] * h;
    origins.set(x);
    for (let p = 0; p < x.length; p += 3) {
      x[p] += (v[p] + gx) * h;
      x[p + 1] += (v[p + 1] + gy) * h;
      x[p + 2] += (v[p + 2] + gz) * h;
    }
    for (let n = 0; n < this.#pins.length; n++) {
      for (let k = 0, p = 3 * this.#pins[n]; k < 3; k++, p++) {
        x[p] = origins[p] + (this.pinTargets[3 * n + k] - origins[p]) / substepsLeft;
      }
    }
  }

  #measureVelocities(): void {
    const { positions: x, velocities: v, origins, h } = this.sheet;
    const rate = 1 / h;
    for (let p = 0; p < x.length; p++) v[p] = (x[p] - origins[p]) * rate;
  }
}

function checkAll(field: string, values: Float64Array): void {
  for (let i = 0; i < values.length; i++) {
    if (!(Math.abs(values[i]) <= MAX_MAGNITUDE)) refuse(field, 'a finite number', values[i]);
  }
}
