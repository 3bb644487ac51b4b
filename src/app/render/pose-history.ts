/** Each body's pose at the last two fixed steps, kept by id so that it outlives a change of solver. */
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body } from '../../physics/world.js';

type Tracked = Pick<Body, 'id' | 'motion' | 'position' | 'rotation' | 'velocity'>;

/** In seconds. A body that moves further in one step than its speed would take it in this long was put there. */
const LONGEST_STEP = 1 / 20;
/** In metres: slack for a body that a collision stopped within the step. */
const JUMP_SLACK = 1;
/** In metres: more than a pose changes by when Havok rounds it to single precision. */
const SAME_PLACE = 1e-3;

export class PoseHistory {
  #steps = new Map<number, { readonly before: Pose; readonly after: Pose }>();

  /** Call after each step. */
  record(bodies: readonly Tracked[]): void {
    const last = this.#steps;
    this.#steps = new Map();
    for (const body of bodies) {
      if (body.motion === 'static') continue;
      const after = { position: body.position, rotation: body.rotation };
      const before = last.get(body.id)?.after ?? after;
      this.#steps.set(body.id, { before: jumped(before.position, after.position, body) ? after : before, after });
    }
  }

  /** Between the last two steps. A body that is new, or has been moved since the last, is drawn where it is. */
  at(body: Tracked, blend: number): Pose {
    const step = this.#steps.get(body.id);
    const { position } = body;
    if (!step || vec3.distance(step.after.position, position) > SAME_PLACE)
      return { position, rotation: body.rotation };
    return {
      position: vec3.lerp(step.before.position, position, blend),
      rotation: quat.slerp(step.before.rotation, body.rotation, blend),
    };
  }
}

function jumped(from: Vec3, to: Vec3, body: Tracked): boolean {
  const distance = vec3.distance(from, to);
  return distance > JUMP_SLACK && distance > JUMP_SLACK + vec3.length(body.velocity) * LONGEST_STEP;
}
