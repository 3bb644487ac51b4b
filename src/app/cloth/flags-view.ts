/**
 * Any number of flags on poles, at a fixed cost. The few nearest each have a cloth of their own, which the ball can
 * push. All the others are instances of one more, from which a near flag takes its first shape, so it does not jump.
 */
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Ball } from '../../cloth/ball.js';
import { createFlag, FLAG_ASPECT } from '../../cloth/flag.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { Model, polygon, toMesh } from '../render/geometry.js';
import { Instances } from '../render/instances.js';
import type { Rgb } from '../render/palette.js';
import type { Shading } from '../render/shading.js';
import { solidMaterial } from '../render/solid-material.js';
import { clothMaterial } from './cloth-material.js';
import { ClothMesh } from './cloth-mesh.js';

export interface FlagSite {
  /** Where the pole stands. The view draws the pole. */
  readonly foot: Vec3;
  /** Of the pole, in metres. Default 3. On a pole of about 1.2 m a rolling ball brushes the flag. */
  readonly height?: number;
  /** The pole's direction. Default straight up. Gravity and the wind turn with the pole. */
  readonly up?: Vec3;
  readonly color?: Rgb;
}

export interface FlagsOptions {
  /** The mean wind, in m/s. */
  readonly wind?: Vec3;
  /** Of each flag, in metres. Default 1.5, with a height of two thirds of it. */
  readonly width?: number;
}

/** A flag is simulated about the top of its pole, with the pole along Y. */
interface Pole {
  readonly top: Vec3;
  readonly rotation: Quat;
  readonly height: number;
  readonly color: Rgb;
}

interface Flag {
  readonly surface: ClothMesh;
  readonly instances: Instances;
  pole: Pole | null;
}

const NEAR_FLAGS = 4;
/** In metres: within the first a flag may get its own cloth, and beyond the second it is not drawn. */
const [NEAR, FAR] = [25, 220];
const GRID = { columns: 18, rows: 12 } as const;
/** Across a course that runs along Z, so that its flags are seen from the side. */
const DEFAULT_WIND: Vec3 = [-7.5, 0, -2.5];
const DEFAULT_COLORS: readonly Rgb[] = [
  [1, 0.24, 0.55],
  [0.58, 0.36, 1],
];
/** Steps taken before the first picture, in which a flag starts to wave. */
const WARM_UP = { steps: 30, dt: 1 / 60 } as const;
/** In s/m: a gust reaches flags at different places at different times. */
const GUST_DELAY = 0.3;
const FULL_SIZE: Vec3 = [1, 1, 1];

export class FlagsView {
  readonly #poles: readonly Pole[];
  readonly #shafts: Instances;
  readonly #far: Flag;
  readonly #near: readonly Flag[];
  /** The ball's place at the last step. The camera follows the ball, so the flags nearest to it are those to simulate. */
  #focus: Vec3 | null = null;
  #anyInSight = true;

  constructor(shading: Shading, sites: readonly FlagSite[], { wind = DEFAULT_WIND, width = 1.5 }: FlagsOptions = {}) {
    this.#poles = sites.map(({ foot, height = 3, up = vec3.Y, color }, i) => ({
      top: vec3.addScaled(foot, vec3.normalize(up, vec3.Y), height),
      rotation: quat.between(vec3.Y, vec3.normalize(up, vec3.Y)),
      height,
      color: color ?? DEFAULT_COLORS[i % DEFAULT_COLORS.length],
    }));
    const cloths = Array.from({ length: 1 + Math.min(NEAR_FLAGS, sites.length) }, () =>
      createFlag({ ...GRID, fly: width, wind }),
    );
    const material = clothMaterial(shading, 'flag', 1 / FLAG_ASPECT);
    [this.#far, ...this.#near] = cloths.map((cloth): Flag => {
      const surface = new ClothMesh('flag', cloth, material);
      return { surface, instances: new Instances(surface.mesh), pole: null };
    });
    this.#shafts = poleInstances(solidMaterial(shading, 'flagpoles'));
    if (sites.length > 0) for (let i = 0; i < WARM_UP.steps; i++) this.#far.surface.cloth.step(WARM_UP.dt);
  }

  /** Call after each fixed step. */
  step(dt: number, ball: Ball | null): void {
    this.#focus = ball && ball.position;
    if (this.#anyInSight) this.#far.surface.cloth.step(dt);
    for (const { surface, pole } of this.#near) {
      if (!pole) continue;
      const local = ball && {
        position: quat.unrotate(pole.rotation, vec3.sub(ball.position, pole.top)),
        radius: ball.radius,
      };
      surface.cloth.step(dt, local);
    }
  }

  /** `blend` runs from the step before last (0) to the last (1). `eye` is the camera's position. */
  draw(blend: number, eye: Vec3): void {
    const inSight = this.#poles.filter(({ top }) => vec3.distance(top, eye) < FAR);
    this.#anyInSight = inSight.length > 0;
    this.#chooseNear(inSight, this.#focus ?? eye);
    for (const pole of inSight) {
      const flag = this.#near.find((near) => near.pole === pole) ?? this.#far;
      flag.instances.add(pole.top, pole.rotation, FULL_SIZE, pole.color);
      this.#shafts.add(pole.top, pole.rotation, [1, pole.height, 1], pole.color);
    }
    this.#shafts.flush();
    for (const { surface, instances } of [this.#far, ...this.#near]) {
      instances.flush();
      if (surface.mesh.isVisible) surface.update(blend);
    }
  }

  /** Call when the ball has been put somewhere else, so that it sweeps through nothing on the way. */
  reset(): void {
    this.#focus = null;
    for (const { surface } of this.#near) surface.cloth.forgetBall();
  }

  dispose(): void {
    for (const { surface } of this.#near) surface.mesh.dispose();
    this.#far.instances.dispose();
    this.#shafts.dispose();
  }

  #chooseNear(poles: readonly Pole[], focus: Vec3): void {
    const range = ({ top }: Pole): number => vec3.distance(top, focus);
    const nearest = poles.filter((pole) => range(pole) < NEAR).sort((a, b) => range(a) - range(b));
    const wanted = new Set(nearest.slice(0, NEAR_FLAGS));
    for (const flag of this.#near) if (flag.pole && !wanted.delete(flag.pole)) flag.pole = null;
    const waiting = [...wanted];
    for (const flag of this.#near) {
      const pole = flag.pole ? undefined : waiting.pop();
      if (!pole) continue;
      flag.pole = pole;
      flag.surface.cloth.copy(this.#far.surface.cloth);
      flag.surface.cloth.air.time += GUST_DELAY * (pole.top[0] + pole.top[2]);
    }
  }
}

/** A pole one metre tall, hanging from the origin, with a lamp in its flag's colour on top. */
function poleInstances(material: Material): Instances {
  // Height and radius, in metres.
  const profile = [
    [-1, 0.06],
    [0.01, 0.032],
    [0.035, 0.085],
    [0.075, 0],
  ];
  const model = new Model();
  model.loft(
    profile.map(([y, radius]) => polygon([0, y, 0], [radius, 0, 0], [0, 0, radius], 6)),
    (span) => (span === 0 ? { color: [0.8, 0.78, 0.9], gloss: 0.5 } : { color: [1, 1, 1], tinted: 0.7, emission: 1 }),
  );
  return new Instances(toMesh('flagpoles', model, material));
}
