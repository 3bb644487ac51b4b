/**
 * Bodies that passed through something. A ray follows a point inside each body. It meets nothing while contacts do their
 * job; where it enters another body, the pair is watched until the point comes back out or leaves on the far side.
 */
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Hit } from '../../../physics/world.js';
import type { Incident, Named } from '../report.js';
import type { BodyGeometry } from './body-geometry.js';
import { toLocal, toWorld } from './observed-run.js';
import type { ObservedRun } from './observed-run.js';

interface Crossing {
  readonly time: number;
  readonly other: number;
  /** Where the point went in, in the other body's frame. */
  readonly point: Vec3;
  readonly normal: Vec3;
}

interface Sweeper {
  readonly index: number;
  readonly center: Vec3;
  /** In metres: the most that any point of it moved, and how far from `center` any has been. */
  readonly travel: number;
  readonly reach: number;
}

type Core = NonNullable<BodyGeometry['core']>;

/** The cosine past which two sides face away from each other. */
const OPPOSED = -0.2;
/** Each is tried against every body near it. */
const MAX_SWEEPERS = 16;
/** In radians. A chord of this angle is within a thousandth of its radius from the arc. */
const MAX_TURN = 0.09;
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
    const sweepers = this.findSweepers();
    for (const index of observed.dynamic) {
      const { core } = observed.geometry[index];
      if (!core || found.has(index) || crossings.has(index)) continue;
      const crossing = this.findCrossing(index, core, sweepers);
      if (crossing) crossings.set(index, crossing);
    }
    for (const [index, { time, other, point, normal }] of crossings) {
      const now = toWorld(observed.states[index], observed.geometry[index].core!.point);
      const [entry, outward] = [
        toWorld(observed.states[other], point),
        quat.rotate(observed.states[other].rotation, normal),
      ];
      const behind = vec3.dot(vec3.sub(entry, now), outward);
      if (behind > 0 && this.isHeld(index, other, now)) continue;
      crossings.delete(index);
      // A dip into a ball or across a corner also ends behind the way in, but comes out by a side that faces much the same way.
      const exit = behind > 0 ? this.cast(index, now, vec3.lerp(now, entry, 2)) : null;
      const passed =
        exit?.body === observed.run.bodies[other]
          ? vec3.dot(exit.normal, outward) < OPPOSED
          : behind > 2 * observed.geometry[index].radius;
      if (passed) found.set(index, { time, body: observed.body(index), through: observed.body(other) });
    }
  }

  /** The bodies that swept the most ground in the step. They may pass through one that stands still. */
  private findSweepers(): Sweeper[] {
    const { moving, states, previous, geometry } = this.observed;
    const sweepers = moving.flatMap((index) => {
      const [now, before, { low, high }] = [states[index], previous[index], geometry[index]];
      if (now === before) return [];
      const [middle, radius] = [vec3.lerp(low, high, 0.5), vec3.distance(low, high) / 2];
      const center = toWorld(now, middle);
      const travel =
        vec3.distance(center, toWorld(before, middle)) + radius * quat.angleBetween(before.rotation, now.rotation);
      return [{ index, center, travel, reach: radius + travel }];
    });
    return sweepers.sort((a, b) => b.travel * b.reach - a.travel * a.reach).slice(0, MAX_SWEEPERS);
  }

  private findCrossing(index: number, core: Core, sweepers: readonly Sweeper[]): Crossing | null {
    const { run, states, previous } = this.observed;
    const [last, to] = [previous, states].map((each) => toWorld(each[index], core.point));
    // Short moves are taken together. While the point has gone less far than it lies deep, it has passed nothing.
    const from = (this.anchors[index] ??= last);
    if (vec3.distance(from, to) >= core.depth) {
      this.anchors[index] = undefined;
      const hit = this.cast(index, from, to);
      const crossing = hit && this.crossingOf(index, run.indexOf(hit.body), from, to);
      if (crossing) return crossing;
    }
    for (const { index: other, center, travel, reach } of sweepers) {
      if (other === index || travel < core.depth || vec3.distance(center, to) > reach) continue;
      const crossing = this.crossingOf(index, other, last, to);
      if (crossing) return crossing;
    }
    return null;
  }

  /** Follows the point as the other body saw it: round a curve, if that one turned. */
  private crossingOf(index: number, other: number, from: Vec3, to: Vec3): Crossing | null {
    const { run, states, previous, time, geometry } = this.observed;
    if (other < 0) return null;
    const [before, now] = [previous[other], states[other]];
    const pieces = Math.max(1, Math.ceil(quat.angleBetween(before.rotation, now.rotation) / MAX_TURN));
    const seenAt = (share: number): Vec3 => {
      const position = vec3.lerp(before.position, now.position, share);
      return toWorld(
        now,
        toLocal({ position, rotation: quat.slerp(before.rotation, now.rotation, share) }, vec3.lerp(from, to, share)),
      );
    };
    // What rides on the other body has not moved against it.
    if (vec3.distance(seenAt(0), to) < geometry[index].core!.depth / 2) return null;
    for (let piece = 0; piece < pieces; piece++) {
      const hit = this.cast(index, seenAt(piece / pieces), seenAt((piece + 1) / pieces));
      if (hit?.body !== run.bodies[other]) continue;
      if (this.mayPass(index, other)) return null;
      return { time, other, point: toLocal(now, hit.point), normal: quat.unrotate(now.rotation, hit.normal) };
    }
    return null;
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
