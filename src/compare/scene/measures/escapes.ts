import { cornersOf } from '../../../core/math/bounds.js';
import { toWorld } from '../../../core/math/pose.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { connectedGroups } from '../../../models/connected-groups.js';
import type { Incident } from '../report.js';
import type { ObservedRun } from './observed-run.js';

/** In radii of a body: how far beyond the scene it must be. */
const CLEARANCE = 4;

/** Bodies that have fallen past all that the scene began with, and that no joint holds. */
export class EscapeWatch {
  readonly found = new Map<number, Incident>();
  private readonly down: Vec3;
  /** How far the scene reaches along `down`. */
  private top = Infinity;
  private bottom = -Infinity;
  private readonly held: ReadonlySet<number>;

  constructor(private readonly observed: ObservedRun) {
    const { run, states, geometry } = observed;
    this.down = vec3.normalize(run.world.gravity);
    geometry.forEach((each, index) => {
      for (const corner of cornersOf(each)) {
        const depth = vec3.dot(toWorld(states[index], corner), this.down);
        [this.top, this.bottom] = [Math.min(this.top, depth), Math.max(this.bottom, depth)];
      }
    });
    const world = states.length;
    const groups = connectedGroups([...states.keys(), world], (link) => {
      for (const { a, b } of run.scene.joints) link(a, b ?? world);
    });
    this.held = new Set(
      groups.filter((group) => group.some((index) => run.bodies[index]?.motion !== 'dynamic')).flat(),
    );
  }

  observe(): void {
    const { observed, found } = this;
    for (const index of observed.dynamic) {
      if (observed.isAsleep(index)) continue;
      const depth = vec3.dot(observed.centerOf(index), this.down);
      const { gravityScale } = observed.run.bodies[index];
      const beyond = gravityScale > 0 ? depth - this.bottom : gravityScale < 0 ? this.top - depth : 0;
      if (beyond < CLEARANCE * observed.geometry[index].radius || this.held.has(index)) found.delete(index);
      else if (!found.has(index)) found.set(index, { time: observed.time, body: observed.body(index) });
    }
  }
}
