import { Vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { Separation } from '../distance/separation';
import { ContactPair } from './contact-pair';

/** In slops. A face that rises less than this above a plane lies in it. An edge may rise by a whole slop. */
const FACE_TOLERANCE: f64 = 0.05;

export const enum Standing {
  Unknown,
  OnFace,
  /** Or on a corner. */
  OnEdge,
  /** A's path stays above the triangle's plane, and its lowest point is not over the triangle. */
  Above,
}

/** A triangle of B that A may touch, a triangle of A that may touch B, or one of each. */
@unmanaged
export class Candidate extends Separation {
  standing: Standing;
  triangleOfA: i32;
  /** Whether `face` is known to be the right side, whatever is measured. */
  isHeld: bool;
  /** Of A's lowest point above the triangle's plane, at present. */
  height: f64;
  faceX: f64;
  faceY: f64;
  faceZ: f64;

  /** The triangle's normal, on A's side. */
  @inline get face(): Vec3 {
    return embedded<Vec3, Candidate>(this, offsetof<Candidate>('faceX'));
  }

  @inline coverTolerance(pair: ContactPair): f64 {
    return this.standing === Standing.OnFace ? FACE_TOLERANCE * pair.slop : pair.slop;
  }

  @inline get isLyingOnFace(): bool {
    return this.standing === Standing.OnFace && this.hits && this.time === 0;
  }
}
