/** Bursts and rings of light. They age with scene time, so they hold still in a pause. */
import { Random } from '../../../core/math/random.js';
import { TAU } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Beams } from '../../render/beams.js';
import type { Rgb } from '../../render/palette.js';

/** In m/s²: sparks sink more slowly than the ball falls. */
const SINK = 5;
/** In seconds: a spark is drawn as the streak that it covers in this time. */
const EXPOSURE = 0.035;
const RING_LIFE = 0.45;
const RING_SEGMENTS = 24;

export interface Burst {
  readonly count: number;
  /** In m/s, away from the centre, on top of `drift`. */
  readonly speed: number;
  readonly drift?: Vec3;
  /** In seconds and metres. */
  readonly life: number;
  readonly radius: number;
}

interface Mark {
  readonly origin: Vec3;
  readonly color: Rgb;
  readonly radius: number;
  readonly life: number;
  age: number;
}

/** A level circle. */
export function drawRing(beams: Beams, center: Vec3, radius: number, width: number, color: Rgb, opacity: number): void {
  const at = (index: number): Vec3 => {
    const angle = (TAU * index) / RING_SEGMENTS;
    return vec3.addScaled(center, [Math.cos(angle), 0, Math.sin(angle)], radius);
  };
  for (let i = 0; i < RING_SEGMENTS; i++) beams.line(at(i), at(i + 1), width, color, opacity);
}

export class Sparks {
  readonly #random = new Random(1);
  #sparks: (Mark & { readonly velocity: Vec3; readonly streak: Vec3 })[] = [];
  #rings: Mark[] = [];

  burst(origin: Vec3, color: Rgb, { count, speed, drift = vec3.ZERO, life, radius }: Burst): void {
    const random = this.#random;
    for (let i = 0; i < count; i++) {
      const own = vec3.scale(random.direction(), speed * random.range(0.4, 1));
      const [velocity, streak] = [vec3.add(drift, own), vec3.scale(own, EXPOSURE)];
      this.#sparks.push({ origin, velocity, streak, color, radius, life: life * random.range(0.6, 1), age: 0 });
    }
  }

  /** Spreads to `radius` metres as it fades. */
  ring(origin: Vec3, color: Rgb, radius: number): void {
    this.#rings.push({ origin, color, radius, life: RING_LIFE, age: 0 });
  }

  /** Lets `seconds` pass first. */
  draw(beams: Beams, seconds: number): void {
    const survives = (mark: Mark): boolean => (mark.age += seconds) < mark.life;
    this.#sparks = this.#sparks.filter(survives);
    this.#rings = this.#rings.filter(survives);
    for (const { origin, velocity, streak, color, radius, life, age } of this.#sparks) {
      const head = vec3.addScaled(vec3.addScaled(origin, velocity, age), vec3.Y, (-SINK * age * age) / 2);
      const size = radius * Math.sqrt(1 - age / life);
      beams.line(vec3.sub(head, streak), head, size, color);
      beams.glow(head, head, 5 * size, 5 * size, vec3.scale(color, 0.4));
    }
    for (const { origin, color, radius, life, age } of this.#rings) {
      const left = 1 - age / life;
      drawRing(beams, origin, radius * (1 - 0.8 * left * left), 0.035 * left, color, left);
    }
  }
}
