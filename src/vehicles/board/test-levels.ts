/** Levels as people build them, of plain boxes and coarse meshes, and a ride that measures how the board takes one. */
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import { clamp, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyOptions, SolverName } from '../../physics/world.js';
import type { Tuning } from './tuning.js';
import { gridMesh, profileRoad } from './test-meshes.js';
import { Rig, slab } from './test-rig.js';
import type { Sample } from './test-rig.js';

/** Six boxes round a cube of air, whose floor is at y = 0. */
export function boxRoom(size: number): BodyOptions[] {
  const half = size / 2;
  return vec3.AXES.flatMap((axis) =>
    [1, -1].map((side) =>
      slab(
        vec3.addScaled([0, half, 0], axis, side * (half + 0.5)),
        vec3.addScaled([half + 1, half + 1, half + 1], axis, -half - 0.5),
      ),
    ),
  );
}

/** Its top is at y = 0. */
export function cube(size: number): BodyOptions[] {
  return [slab([0, -size / 2, 0], [size / 2, size / 2, size / 2])];
}

/** From y = 0 at z = 0, a flight up, a landing of 20 m, and a flight down. */
export function stairs(rise: number, going: number, steps: number, made: 'boxes' | 'mesh'): BodyOptions[] {
  const middle = steps * going + 10;
  const levels = Array.from({ length: steps }, (_, i) => i);
  if (made === 'boxes') {
    const treads = levels.map((i) => slab([0, (i + 0.5) * rise, middle], [100, rise / 2, middle - i * going]));
    return [slab([0, -1, 0], [300, 1, 300]), ...treads];
  }
  const up = levels.flatMap((i): [number, number][] => [
    [i * going, i * rise],
    [i * going, (i + 1) * rise],
  ]);
  const down = up.map(([z, y]): [number, number] => [2 * middle - z, y]).toReversed();
  return [{ shape: profileRoad([[-300, 0], ...up, ...down, [300, 0]], 200), motion: 'static' }];
}

/** As `ExtrudeShape` makes one: along the Z axis, one quad across, with a whole turn in each `length` from z = 0. */
export function coarseTwist(length: number, width: number, facet: number, hand: 1 | -1 = 1, turns = 1): BodyOptions[] {
  const shape = gridMesh(Math.ceil((turns * length + 100) / facet), 1, (row, column) => {
    const z = row * facet - 40;
    const [roll, across] = [hand * TAU * clamp(z / length, 0, turns), width * (column - 0.5)];
    return [across * cos(roll), across * sin(roll), z];
  });
  return [{ shape, motion: 'static' }];
}

/** Hills 4 m high, with each corner of a grid moved up or down by as much as `noise`. It is level up to z = 0. */
export function noisyHills(cell: number, noise: number, seed: number): BodyOptions[] {
  const random = new Random(seed);
  const shape = gridMesh(Math.ceil(340 / cell), Math.ceil(60 / cell), (row, column) => {
    const [x, z] = [column * cell - 30.3, row * cell - 30];
    return [x, z > 0 ? 2 * sin(z / 18) * cos(x / 25) + random.range(-noise, noise) : 0, z];
  });
  return [{ shape, motion: 'static' }];
}

export interface LevelRun {
  readonly level: readonly BodyOptions[];
  readonly speed: number;
  /** In metres. */
  readonly distance: number;
  /** Steps a second. Default 60. */
  readonly rate?: number;
  readonly position?: Vec3;
  /** In radians from +Z toward +X. */
  readonly heading?: number;
  readonly tuning?: Partial<Tuning>;
  /** Whether to steer for the Z axis, as a driver would on a road along it, or the share of that steering to give. */
  readonly steered?: boolean | number;
}

export interface LevelRide {
  /** Steps in which the hull touched, and in which the board was off the surface. */
  readonly hits: number;
  readonly airborne: number;
  /** The lowest speed, as a share of that asked. */
  readonly pace: number;
  readonly samples: readonly Sample[];
}

export async function rideLevel(solver: SolverName, run: LevelRun): Promise<LevelRide> {
  const { level, speed, distance, rate = 60, position = [0, 1, 0], heading = 0, tuning, steered } = run;
  const rotation = quat.fromAxisAngle(vec3.Y, heading);
  const velocity = quat.rotate(rotation, [0, 0, speed]);
  const rig = await Rig.create(solver, level, { position, rotation, velocity, topSpeed: speed, tuning });
  const { body } = rig.board;
  const samples = Array.from({ length: Math.ceil((distance / speed) * rate) }, () => {
    const aim = quat.unrotate(body.rotation, [-body.position[0], -body.position[1], speed / 2]);
    return rig.step(
      { throttle: 1, steer: steered ? clamp((-4 * Number(steered) * aim[0]) / aim[2], -1, 1) : 0 },
      1 / rate,
    );
  });
  return {
    hits: samples.filter((sample) => sample.touching).length,
    airborne: samples.filter((sample) => !sample.attached).length,
    pace: Math.min(...samples.map((sample) => vec3.length(sample.velocity))) / speed,
    samples,
  };
}
