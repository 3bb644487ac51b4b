import * as quat from './quat.js';
import type { Quat } from './quat.js';
import * as vec3 from './vec3.js';
import type { Vec3 } from './vec3.js';

/** Seeded random numbers, the same on every engine: a Weyl sequence through an integer hash. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = scramble(seed | 0);
  }

  /** Uniform in [0, 1). */
  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return (scramble(this.state) >>> 0) / 0x100000000;
  }

  range(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** A whole number from 0 to `count` - 1. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Uniform in the cube from -`reach` to `reach`. */
  inCube(reach: number): Vec3 {
    return [this.range(-reach, reach), this.range(-reach, reach), this.range(-reach, reach)];
  }

  /** Uniform over the unit sphere. */
  direction(): Vec3 {
    for (;;) {
      const v = this.inCube(1);
      if (vec3.length(v) <= 1) return vec3.normalize(v, vec3.Y);
    }
  }

  /** Uniform over all rotations. */
  rotation(): Quat {
    return quat.facing(this.direction(), this.direction());
  }
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}
