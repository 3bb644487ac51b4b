/**
 * Bodies that passed through something. A ray follows a point inside each body. It meets nothing while contacts do their
 * job; where it enters another body, the pair is watched until the point comes back out or leaves on the far side.
 */
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Hit } from '../../../physics/world.js';
import type { Incident, Named } from '../report.js';
import { toLocal, toWorld } from './observed-run.js';
import type { ObservedRun } from './observed-run.js';

interface Crossing {
  readonly time: number;
  readonly other: number;
  /** Where the point went in, in the other body's frame. */
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** In metres. A shorter move is rounding. */
const MIN_TRAVEL = 1e-5;
/** In metres: any reach at all tells whether a point is inside a solid. */
const PROBE = 1e-3;

export class TunnellingWatch {
  /** The first passage of each body. */
  readonly found = new Map<number, Incident & { readonly through: Named }>();
  /** Where each body's point was when it was last followed. */
  private readonly anchors: (Vec3 | undefined)[] = [];
  private readonly crossings = new Map<number, Crossing>();

  constructor(private readonly observed: ObservedRun) {}

  observe(): void {
    const { observed, crossings, found } = this;
    for (const index of observed.dynamic) {
      if (observed.states[index] === observed.previous[index] || found.has(index) || crossings.has(index)) continue;
      const crossing = this.findCrossing(index);
      if (crossing) crossings.set(index, crossing);
    }
    for (const [index, { time, other, point, normal }] of crossings) {
      const now = toWorld(observed.states[index], observed.geometry[index].core!.point);
      const isBehind = vec3.dot(vec3.sub(toLocal(observed.states[other], now), point), normal) < 0;
      if (isBehind && this.isHeld(index, other, now)) continue;
      crossings.delete(index);
      if (isBehind) found.set(index, { time, body: observed.body(index), through: observed.body(other) });
    }
  }

  private findCrossing(index: number): Crossing | null {
    const { run, geometry, states, previous, time } = this.observed;
    const { core } = geometry[index];
    if (!core) return null;
    const [last, to] = [previous, states].map((each) => toWorld(each[index], core.point));
    // Short moves are taken together. While the point has gone less far than it lies deep, it has passed nothing.
    const from = (this.anchors[index] ??= last);
    if (vec3.distance(from, to) < core.depth) return null;
    this.anchors[index] = undefined;
    let hit = this.cast(index, from, to);
    const other = hit ? run.indexOf(hit.body) : -1;
    if (other < 0 || this.mayPass(index, other)) return null;
    // The other body has moved too. Unless the two are in each other, the last step is taken again as that one saw it.
    if (states[other] !== previous[other] && !this.isHeld(index, other, to)) {
      hit = this.cast(index, toWorld(states[other], toLocal(previous[other], last)), to);
    }
    if (hit?.body !== run.bodies[other]) return null;
    return {
      time,
      other,
      point: toLocal(states[other], hit.point),
      normal: quat.unrotate(states[other].rotation, hit.normal),
    };
  }

  private cast(index: number, from: Vec3, to: Vec3): Hit | null {
    const travel = vec3.distance(from, to);
    if (!(travel > MIN_TRAVEL && travel < Infinity)) return null;
    const { run, geometry } = this.observed;
    const { layer, mask } = geometry[index].core!;
    return layer === 0
      ? null
      : run.world.raycast(from, vec3.sub(to, from), travel, { ignore: run.bodies[index], layer, mask });
  }

  private mayPass(index: number, other: number): boolean {
    const { scene, joints } = this.observed.run;
    return scene.joints.some(
      ({ a, b }, i) =>
        ((a === index && b === other) || (a === other && b === index)) && joints[i].enabled && !joints[i].collide,
    );
  }

  /** Whether it is still in the other's grip, or inside it, and so may yet be pushed back. */
  private isHeld(index: number, other: number, point: Vec3): boolean {
    const { world, bodies } = this.observed.run;
    const touches = world
      .contacts(bodies[index])
      .some(({ a, b, gap, trigger }) => !trigger && gap < 0 && [a, b].includes(bodies[other]));
    const nearest = touches ? null : world.closestPoint(point, PROBE, { ignore: bodies[index] });
    return touches || (nearest?.body === bodies[other] && nearest.distance < 0);
  }
}
