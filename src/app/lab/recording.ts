/** A whole run of one solver as plain data, which a worker can post and the page can play at any speed. */
import type { Sample } from '../../compare/lab/experiment.js';
import type { SolverRun } from '../../compare/lab/solver-run.js';
import { interpolatePose } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import type { Body, Motion } from '../../physics/world.js';
import type { DrawnJoint } from '../render/joint-overlay.js';

/** A position and a rotation. */
const POSE_FLOATS = 7;
/** 28 MB. A longer run of more bodies keeps only some of its steps. */
const MOST_POSES = 500_000;

export interface RecordedBody {
  readonly name: string;
  readonly shape: Shape;
  readonly motion: Motion;
  /** A pose at every `stride` steps, or a single one if the body is static. */
  readonly poses: Float64Array;
  readonly stride: number;
}

export interface Recording {
  readonly bodies: readonly RecordedBody[];
  readonly joints: readonly DrawnJoint<RecordedBody>[];
  readonly samples: readonly Sample[];
  /** In m/s². */
  readonly gravity: number;
}

/** Takes `run` from its start to its end. */
export function record(run: SolverRun): Recording {
  const stride = Math.ceil((run.rig.bodies.length * run.steps) / MOST_POSES);
  const frames = Math.ceil(run.steps / stride) + 1;
  const recorded = new Map<Body, RecordedBody>();
  for (const body of run.rig.bodies) {
    const { name, shape, motion } = body;
    const poses = new Float64Array(POSE_FLOATS * (motion === 'static' ? 1 : frames));
    recorded.set(body, { name, shape, motion, poses, stride });
  }
  for (let at = 0; at < frames * POSE_FLOATS; at += POSE_FLOATS) {
    for (const [body, { poses }] of recorded) if (at < poses.length) body.readPose(poses, at);
    for (let i = 0; i < stride && !run.done; i++) run.step();
  }
  return {
    bodies: [...recorded.values()],
    joints: run.world.joints.map(({ type, axes, enabled, frameA, frameB, a, b }) => {
      return { type, axes, enabled, frameA, frameB, a: recorded.get(a)!, b: b && recorded.get(b)! };
    }),
    samples: run.samples,
    gravity: vec3.length(run.world.gravity),
  };
}

/** `step` may lie between two steps. Beyond the last, the body stays where it ended. */
export function poseAt({ poses, stride }: RecordedBody, step: number): Pose {
  const frame = step / stride;
  const read = (index: number): Pose => {
    const at = Math.min(index * POSE_FLOATS, poses.length - POSE_FLOATS);
    return { position: vec3.read(poses, at), rotation: [poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]] };
  };
  const [before, blend] = [read(Math.floor(frame)), frame % 1];
  return blend === 0 ? before : interpolatePose(before, read(Math.ceil(frame)), blend);
}
