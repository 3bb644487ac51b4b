/** A whole run of one solver as plain data, which a worker can post and the page can play at any speed. */
import type { Sample } from '../../compare/lab/experiment.js';
import type { SolverRun } from '../../compare/lab/solver-run.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import type { Motion } from '../../physics/world.js';
import type { Pose } from '../render/pose-history.js';

/** A position and a rotation. */
const POSE_FLOATS = 7;

export interface RecordedBody {
  readonly name: string;
  readonly shape: Shape;
  readonly motion: Motion;
  /** One pose for each sample, or a single one if the body is static. */
  readonly poses: Float64Array;
}

export interface Recording {
  readonly bodies: readonly RecordedBody[];
  readonly samples: readonly Sample[];
  /** In m/s². */
  readonly gravity: number;
}

/** Takes `run` from its start to its end. */
export function record(run: SolverRun): Recording {
  const { bodies } = run.rig;
  const poses = bodies.map((body) => [...body.position, ...body.rotation]);
  while (!run.done) {
    run.step();
    bodies.forEach((body, i) => body.motion === 'static' || poses[i].push(...body.position, ...body.rotation));
  }
  return {
    bodies: bodies.map(({ name, shape, motion }, i) => ({ name, shape, motion, poses: Float64Array.from(poses[i]) })),
    samples: run.samples,
    gravity: vec3.length(run.world.gravity),
  };
}

/** `step` may lie between two steps. Beyond the last, the body stays where it ended. */
export function poseAt({ poses }: RecordedBody, step: number): Pose {
  const read = (index: number): Pose => {
    const at = Math.min(index * POSE_FLOATS, poses.length - POSE_FLOATS);
    return { position: vec3.read(poses, at), rotation: [poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]] };
  };
  const [before, blend] = [read(Math.floor(step)), step % 1];
  if (blend === 0) return before;
  const after = read(Math.ceil(step));
  return {
    position: vec3.lerp(before.position, after.position, blend),
    rotation: quat.slerp(before.rotation, after.rotation, blend),
  };
}
