/** A ribbon tied to the back of something that moves, and pulled through the air at its true speed. */
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { borrowVector, checkFinite, checkPositive } from '../core/checks.js';
import { clearance, TELEPORT_SPEED } from './ball.js';
import type { Ball } from './ball.js';
import { Cloth, firstColumn } from './cloth.js';
import type { Fabric } from './sheet.js';

/** The ribbon is tied to the back of this sphere, and kept out of it. */
export interface Tow extends Ball {
  /** Unit vectors at right angles that do not spin with a ball. Default +Z and +Y. */
  readonly forward?: Vec3;
  readonly up?: Vec3;
  /** How far below `position`, along `up`, the ground is that the ribbon may lie on. Leave it out in the air. */
  readonly ground?: number | null;
}

export interface RibbonOptions {
  /** In metres. The defaults suit a ball of radius 0.3 m. */
  readonly length?: number;
  readonly width?: number;
}

/** A narrow strip catches the air with its edge too, which keeps it on the path of its tow. */
const SATIN: Fabric = { density: 0.15, shear: 400, bending: 2e-4, drag: [0.6, 0.06, 0.6] };
const COLUMNS = 24;
const ROWS = 2;
/** Substeps a second: at 100 m/s the air passes about one edge in each. */
const RATE = 1200;
/** In m/s, from ahead, so that the ribbon still flies when its tow stands still. */
const BREEZE = 6;
/** In metres: the ribbon lies this far above the ground, so that the two do not flicker. */
const FLOOR_GAP = 0.03;

export class Ribbon {
  readonly cloth: Cloth;
  /** `new` waits to be laid out, and `laid` to learn the speed of its tow. */
  #stage: 'new' | 'laid' | 'flying' = 'new';
  readonly #last = new Float64Array(3);
  /** In metres: the tow's radius, and how far behind its centre the pins are. */
  #radius = NaN;
  #back = NaN;

  constructor({ length = 2, width = 0.16 }: RibbonOptions = {}) {
    const pins = firstColumn(COLUMNS, ROWS);
    this.cloth = new Cloth({ columns: COLUMNS, rows: ROWS, length, width, fabric: SATIN, pins, rate: RATE });
    this.cloth.air.gusts = 0.15;
    this.cloth.air.eddies = 0.2;
  }

  /** False from a reset until the next step. */
  get placed(): boolean {
    return this.#stage !== 'new';
  }

  /** The next step lays it out afresh behind its tow. */
  reset(): void {
    this.#stage = 'new';
  }

  step(dt: number, tow: Tow): void {
    const position = borrowVector('tow.position', tow.position);
    const forward = borrowVector('tow.forward', tow.forward ?? vec3.Z);
    const up = borrowVector('tow.up', tow.up ?? vec3.Y);
    const { cloth } = this;
    const last = this.#last;
    if (tow.radius !== this.#radius) {
      this.#radius = checkPositive('tow.radius', tow.radius);
      this.#back = clearance(cloth.sheet, this.#radius);
    }
    const back = this.#back;
    let below = Infinity;
    if (typeof tow.ground === 'number') below = tow.ground;
    if (Number.isNaN(below)) checkFinite('tow.ground', below);
    let moved = 0;
    for (let k = 0; k < 3; k++) moved += (position[k] - last[k]) * (position[k] - last[k]);
    if (Math.sqrt(moved) > TELEPORT_SPEED * dt) this.reset();
    if (this.#stage === 'new') {
      this.#lay(position, forward, up, vec3.ZERO);
      last.set(position);
      this.#stage = 'laid';
      return;
    }
    if (this.#stage === 'laid') {
      // A tow may respawn at speed, and would snatch at a ribbon that lay still.
      const from = vec3.read(last, 0);
      this.#lay(from, forward, up, vec3.scale(vec3.sub(position, from), 1 / checkPositive('dt', dt)));
      this.#stage = 'flying';
    }
    const half = cloth.sheet.cut.width / 2;
    for (let k = 0; k < 3; k++) {
      const right = forward[(k + 1) % 3] * up[(k + 2) % 3] - forward[(k + 2) % 3] * up[(k + 1) % 3];
      cloth.pinTargets[k] = position[k] - back * forward[k] - half * right;
      cloth.pinTargets[3 + k] = position[k] - back * forward[k] + half * right;
      cloth.air.wind[k] = -BREEZE * forward[k];
      cloth.floor.normal[k] = up[k];
    }
    cloth.floor.height = position[0] * up[0] + position[1] * up[1] + position[2] * up[2] - below + FLOOR_GAP;
    cloth.step(dt, tow);
    last.set(position);
  }

  #lay(position: Vec3, forward: Vec3, up: Vec3, velocity: Vec3): void {
    const right = vec3.cross(forward, up);
    const corner = vec3.addScaled(
      vec3.addScaled(position, forward, -this.#back),
      right,
      -this.cloth.sheet.cut.width / 2,
    );
    this.cloth.lay(corner, vec3.negate(forward), right, velocity);
  }
}
