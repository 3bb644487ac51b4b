/** Joints, drawn over their bodies: where each is anchored, how it may move, and how far. */
import { toWorld } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import { lerp, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { worldFrame } from '../../physics/joint-coordinates.js';
import type { Joint } from '../../physics/joint.js';
import { Beams } from './beams.js';
import { OVERLAY_CSS, rgb } from './palette.js';
import type { Rgb } from './palette.js';
import type { Shading } from './shading.js';

/** White for the joint, green for what it allows, red for a stop, and grey for one that is off. */
const [JOINT, FREE, STOP, OFF] = [OVERLAY_CSS.ray, OVERLAY_CSS.push, OVERLAY_CSS.pull, OVERLAY_CSS.miss].map(rgb);
/** In radians, as seen from the camera: the radius of an arc, and of a line. */
const [SIZE, WIDTH] = [0.032, 0.0016];
const SEGMENTS = 16;

/** A point of a circle round a frame's X axis, at `angle` from its Y. */
function round(angle: number, radius: number, along = 0): Vec3 {
  return [along, radius * Math.cos(angle), radius * Math.sin(angle)];
}

/** A live joint, or a recorded one whose bodies are of another kind. */
export type DrawnJoint<B> = Pick<Joint, 'type' | 'axes' | 'enabled' | 'frameA' | 'frameB'> & {
  readonly a: B;
  readonly b: B | null;
};

export class JointOverlay {
  readonly #beams: Beams;
  /** Metres from the camera to the joint that is being drawn. */
  #range = 1;

  constructor(private readonly shading: Shading) {
    this.#beams = new Beams(shading, 'joints', true);
  }

  /** `poseOf` gives where a body is drawn. */
  draw<B extends object>(joints: readonly DrawnJoint<B>[], poseOf: (body: B) => Pose): void {
    for (const joint of joints) {
      const a = worldFrame(poseOf(joint.a), joint.frameA);
      const b = worldFrame(joint.b && poseOf(joint.b), joint.frameB);
      this.#range = vec3.distance(a.position, this.shading.scene.activeCamera?.position.asArray() ?? vec3.ZERO);
      const color = joint.enabled ? JOINT : OFF;
      this.#beams.dot(a.position, 3 * WIDTH * this.#range, color);
      this.#line(a.position, b.position, color);
      if (joint.enabled) this.#drawLimits(joint, a, b);
    }
    this.#beams.flush();
  }

  dispose(): void {
    this.#beams.dispose();
  }

  /** Limits are drawn in B's frame, and a white needle in A's shows where the joint stands between them. */
  #drawLimits({ type, axes }: DrawnJoint<unknown>, a: Pose, b: Pose): void {
    const range = (limits: readonly [number, number] | null | undefined): readonly [number, number] | null =>
      limits && limits[0] < limits[1] && Number.isFinite(limits[1] - limits[0]) ? limits : null;
    const size = SIZE * this.#range;
    const [twist, slide, swing] = [range(axes.angularX?.limits), range(axes.linearX?.limits), axes.swing?.limits?.[1]];
    if (type === 'hinge' || twist) {
      const [low, high] = twist ?? [0, TAU];
      const radius = type === 'hinge' ? size : size / 2;
      this.#curve(b, (t) => round(lerp(low, high, t), radius));
      for (const angle of twist ?? []) this.#line(b.position, toWorld(b, round(angle, radius)), STOP);
      this.#line(a.position, toWorld(a, round(0, radius)), JOINT);
    }
    if (type === 'slider' || slide) {
      const [from, to] = (slide ?? [-size, size]).map((x) => toWorld(b, [x, 0, 0]));
      this.#line(from, to, FREE);
      if (slide) for (const end of [from, to]) this.#beams.dot(end, 3 * WIDTH * this.#range, STOP);
    }
    if (swing) {
      const rim = (t: number): Vec3 => round(TAU * t, size * Math.sin(swing), size * Math.cos(swing));
      this.#curve(b, rim, STOP);
      for (const t of [0, 0.25, 0.5, 0.75]) this.#line(b.position, toWorld(b, rim(t)), FREE);
      this.#line(a.position, toWorld(a, [size, 0, 0]), JOINT);
    }
  }

  #curve(frame: Pose, pointAt: (t: number) => Vec3, color = FREE): void {
    const points = Array.from({ length: SEGMENTS + 1 }, (_, i) => toWorld(frame, pointAt(i / SEGMENTS)));
    for (let i = 0; i < SEGMENTS; i++) this.#line(points[i], points[i + 1], color);
  }

  #line(from: Vec3, to: Vec3, color: Rgb): void {
    this.#beams.line(from, to, WIDTH * this.#range, color);
  }
}
