/**
 * One probe against one obstacle, in the obstacle's frame. The probe has passed through if it went in by one side, came
 * out by a side that faces the other way, and went on. A dip, a graze across a corner and a way round are none of that.
 */
import { interpolatePose, poseToLocal, poseToWorld, toLocal, toWorld } from '../../../core/math/pose.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Pose } from '../../../physics/body.js';
import type { Obstacle, Touch } from './obstacles.js';
import type { Probe } from './probes.js';

/** A probe's way through one step. */
export interface Path {
  readonly probe: Probe;
  readonly obstacle: Obstacle;
  /** At a share of the step, from 0 to 1. */
  readonly poseAt: (share: number) => Pose;
  /** In metres, the most that the two drew together; and in radians, how far they turned. */
  readonly travel: number;
  readonly turn: number;
}

/** Where a path meets the obstacle. */
interface Meeting extends Touch {
  /** The point of the probe that touches, in the probe's frame. */
  readonly tip: Vec3;
}

/** The cosine past which two sides face away from each other. */
const OPPOSED = -0.2;
/** The cosine under which a move is along a side, and not away from it. */
const GLANCING = 0.25;
/** In radians. A chord of this angle is within a thousandth of its radius from the arc. */
const MAX_TURN = 0.09;
/** In seconds: a probe that has been buried, or stuck out of the far side, for this long will not be pushed back. */
const STUCK = 0.5;

/** Going from the start of the step, or back from its end. Null if that end is in overlap, or nothing is met. */
function firstMeeting({ probe, obstacle, poseAt, travel, turn }: Path, backward: boolean): Meeting | null {
  const pieces = Math.max(1, Math.ceil(turn / MAX_TURN));
  const at = (piece: number): Pose => poseAt(backward ? 1 - piece / pieces : piece / pieces);
  for (let piece = 0; piece < pieces; piece++) {
    const pose = at(piece);
    const near = obstacle.nearest(probe, pose, travel / pieces);
    if (!near) continue;
    const tip = toLocal(pose, vec3.addScaled(near.point, near.normal, near.distance));
    if (near.distance <= 0) return piece > 0 ? { ...near, tip } : null;
    // A sweep cannot turn, so it goes the way of the point that is nearest.
    const move = vec3.sub(toWorld(at(piece + 1), tip), toWorld(pose, tip));
    const hit = obstacle.sweep(probe, pose, move);
    if (hit) return { ...hit, tip: toLocal(pose, vec3.addScaled(hit.point, vec3.normalize(move), -hit.distance)) };
  }
  return null;
}

/** From when a probe goes into an obstacle until it is known how that ends. */
export class Crossing {
  /** Where it came out behind, while it is out. */
  private exit: Meeting | null = null;

  private constructor(
    readonly time: number,
    private readonly entry: Meeting,
  ) {}

  static find(path: Path, time: number): Crossing | null {
    const entry = firstMeeting(path, false);
    return entry && new Crossing(time, entry);
  }

  /** Call it for each step, the one of the entry too. */
  follow(path: Path, time: number): 'open' | 'passed' | 'ended' {
    const { probe, obstacle } = path;
    const end = path.poseAt(1);
    const near = obstacle.nearest(probe, end, probe.margin);
    if (near && near.distance <= 0) {
      this.exit = null;
      const isBuried = -near.distance > 2 * (probe.reach + probe.margin);
      return time - this.time > STUCK && (isBuried || this.sticksOut(path, end)) ? 'passed' : 'open';
    }
    const exit = firstMeeting(path, true) ?? this.exit;
    if (!exit || !this.isOpposed(exit) || !this.isBehind(toWorld(end, this.entry.tip), 0)) return 'ended';
    const tip = toWorld(end, exit.tip);
    const beyond = vec3.dot(vec3.sub(tip, exit.point), exit.normal);
    if (beyond > probe.margin) return 'passed';
    // What lies just under a surface and slides off its edge has not gone through it.
    const slides = exit === this.exit && beyond < GLANCING * vec3.distance(tip, exit.point);
    this.exit = slides ? { ...exit, point: tip } : exit;
    return slides && near && !this.isOpposed(near) ? 'ended' : 'open';
  }

  private isOpposed({ normal }: Touch): boolean {
    return vec3.dot(normal, this.entry.normal) < OPPOSED;
  }

  private isBehind(point: Vec3, depth: number): boolean {
    return vec3.dot(vec3.sub(this.entry.point, point), this.entry.normal) > depth;
  }

  /** As an arrow does that is caught halfway through a wall. */
  private sticksOut({ probe, obstacle }: Path, pose: Pose): boolean {
    const tip = toWorld(pose, this.entry.tip);
    if (!this.isBehind(tip, probe.margin)) return false;
    const back = obstacle.raycast(probe, tip, this.entry.normal, 2 * vec3.distance(tip, this.entry.point));
    return back !== null && back.distance > probe.margin && this.isOpposed(back);
  }
}

/** The path of a probe on a body that went from one pose to another, as seen from a body that did too. */
export function relativePose(probe: Probe, own: readonly Pose[], other: readonly Pose[]): Path['poseAt'] {
  const between = ([from, to]: readonly Pose[], share: number): Pose =>
    [from, to][share] ?? interpolatePose(from, to, share);
  return (share) => poseToLocal(between(other, share), poseToWorld(between(own, share), probe));
}
