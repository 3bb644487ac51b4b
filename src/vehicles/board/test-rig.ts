/** Drives a board through a world and records what happened, for tests and for the manual's table. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import type { BodyOptions, SolverName, World } from '../../physics/world.js';
import { createHoverBoard } from './hover-board.js';
import type { BoardInput, HoverBoard, HoverBoardOptions } from './hover-board.js';
import { bendRoad } from './test-meshes.js';
import type { Bend } from './test-meshes.js';

export const DT = 1 / 120;
export const UPSIDE_DOWN: Quat = [0, 0, 1, 0];

export interface Sample {
  readonly time: number;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly up: Vec3;
  readonly attached: boolean;
  readonly touching: boolean;
}

export function slab(position: Vec3, halfExtents: Vec3): BodyOptions {
  return { shape: { type: 'box', halfExtents }, position, motion: 'static' };
}

/** Its top is at y = 0. */
export const FLOOR = slab([0, -1, 0], [600, 1, 600]);

const openWorlds: World[] = [];

/** Frees the worlds of all the rigs made so far. */
export function disposeRigs(): void {
  for (const world of openWorlds.splice(0)) world.dispose();
}

export class Rig {
  private constructor(
    readonly world: World,
    readonly board: HoverBoard,
  ) {}

  static async create(solver: SolverName, scenery: readonly BodyOptions[], options?: HoverBoardOptions): Promise<Rig> {
    const world = await createWorld({ solver });
    openWorlds.push(world);
    for (const body of scenery) world.addBody(body);
    return new Rig(world, createHoverBoard(world, options));
  }

  step(input: BoardInput, dt: number): Sample {
    const { world, board } = this;
    board.update(input, dt);
    world.step(dt);
    const { position, velocity, rotation } = board.body;
    const touching = world.contacts(board.body).length > 0;
    return {
      time: world.time,
      position,
      velocity,
      up: quat.rotate(rotation, vec3.Y),
      attached: board.attached,
      touching,
    };
  }

  run(seconds: number, input: BoardInput = {}, dt: number | (() => number) = DT): Sample[] {
    const samples: Sample[] = [];
    const end = this.world.time + seconds - DT / 100;
    while (this.world.time < end) samples.push(this.step(input, typeof dt === 'number' ? dt : dt()));
    return samples;
  }
}

export interface RideSummary {
  /** The furthest that the height strayed from 1 m. */
  readonly error: number;
  readonly meanSpeed: number;
  readonly alwaysAttached: boolean;
  readonly touched: boolean;
}

export function summarise(samples: readonly Sample[], heightOf: (position: Vec3) => number): RideSummary {
  return {
    error: Math.max(...samples.map((sample) => Math.abs(heightOf(sample.position) - 1))),
    meanSpeed: samples.reduce((sum, sample) => sum + vec3.length(sample.velocity), 0) / samples.length,
    alwaysAttached: samples.every((sample) => sample.attached),
    touched: samples.some((sample) => sample.touching),
  };
}

export interface BendRun extends Bend {
  readonly speed: number;
  /** Metres added to the run-up, which shifts where the steps fall on the facets. */
  readonly phase: number;
  readonly tuning?: HoverBoardOptions['tuning'];
  readonly dt?: number | (() => number);
}

/** In metres. */
const RUN_UP = 5;
const RUN_OUT = 25;

/** Straight into a bend and out again at full throttle. */
export async function rideBend(solver: SolverName, run: BendRun): Promise<RideSummary> {
  const { speed, tuning, radius, angle } = run;
  const road = bendRoad(run);
  const start: HoverBoardOptions = { position: [0, 1, -RUN_UP - run.phase], velocity: [0, 0, speed] };
  const rig = await Rig.create(solver, [{ shape: road.shape, motion: 'static' }], {
    ...start,
    topSpeed: speed,
    tuning,
  });
  const samples = rig.run((RUN_UP + (radius + 1) * angle + RUN_OUT) / speed, { throttle: 1 }, run.dt);
  return summarise(samples, road.heightOf);
}
