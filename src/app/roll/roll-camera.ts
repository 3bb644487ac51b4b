/** Follows the ball from behind and above, and looks along the course to come. */
import { lerp, radians } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { View } from '../render/stage.js';

/** In metres from the ball, at 5 m/s: how far back and up the camera is, and how far ahead it looks. */
const FRAMINGS = {
  chase: { back: 5, up: 3.3, ahead: 5 },
  high: { back: 5, up: 7, ahead: 3.6 },
  low: { back: 3.8, up: 1.7, ahead: 6 },
} as const;
export type CameraMode = keyof typeof FRAMINGS;
const MODES = Object.keys(FRAMINGS) as CameraMode[];

/** The framing grows by this share for each m/s over 5, so that a faster ball sees further. */
const GROWTH = 0.045;
/** Time constants in seconds: following sideways, following up and down, a change of framing, and a shake's decay. */
const [SWAY, HEAVE, REFRAME, SETTLE] = [0.16, 0.3, 0.25, 0.14];
/** The share of a jump's height that the camera rises by. */
const JUMP_SHARE = 0.35;

export interface Subject {
  readonly position: Vec3;
  /** The middle of the course under the ball, and a second ahead of it. */
  readonly course: Vec3;
  readonly coming: Vec3;
  /** Of the level, in m/s. */
  readonly speed: number;
}

export class RollCamera {
  mode: CameraMode = 'chase';
  private eased: { readonly anchor: Vec3; readonly lead: Vec3; readonly framing: Vec3 } | null = null;
  private jolt = 0;
  private time = 0;

  nextMode(): void {
    this.mode = MODES[(MODES.indexOf(this.mode) + 1) % MODES.length];
  }

  /** The next view starts afresh, with no glide from the last. */
  cut(): void {
    this.eased = null;
    this.jolt = 0;
  }

  shake(metres: number): void {
    this.jolt = Math.max(this.jolt, metres);
  }

  /** `calm` leaves out shakes. `tall` says that the view is taller than it is wide. */
  follow({ position, course, coming, speed }: Subject, seconds: number, calm: boolean, tall: boolean): View {
    const { back, up, ahead } = FRAMINGS[this.mode];
    // A fall is watched from the course's height.
    const height = course[1] + JUMP_SHARE * Math.max(0, position[1] - course[1]);
    const wanted = {
      anchor: [lerp(position[0], course[0], 0.3), height, position[2]] as Vec3,
      lead: vec3.sub(coming, course),
      framing: vec3.scale([back, tall ? 1.3 * up : up, ahead], 1 + GROWTH * Math.max(0, speed - 5)),
    };
    const last = this.eased ?? wanted;
    const lag = (constant: number): number => Math.exp(-seconds / constant);
    const anchor: Vec3 = [
      lerp(wanted.anchor[0], last.anchor[0], lag(SWAY)),
      lerp(height, last.anchor[1], lag(HEAVE)),
      position[2],
    ];
    const lead = vec3.lerp(wanted.lead, last.lead, lag(2 * HEAVE));
    const framing = vec3.lerp(wanted.framing, last.framing, seconds > 0 ? lag(REFRAME) : 0);
    this.eased = { anchor, lead, framing };

    this.time += seconds;
    this.jolt *= lag(SETTLE);
    const shake = vec3.scale([Math.sin(71 * this.time), Math.sin(89 * this.time), 0], calm ? 0 : this.jolt);
    const center = vec3.add(anchor, shake);
    return {
      position: vec3.add(center, [0, framing[1], -framing[0]]),
      target: vec3.add(center, [0.2 * lead[0], 0.3 * lead[1], framing[2]]),
      up: vec3.Y,
      fov: radians(tall ? 48 : 52),
    };
  }
}
