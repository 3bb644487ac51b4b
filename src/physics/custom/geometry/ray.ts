import { Vector } from './vector.js';

/** A ray, or with a radius the path of a sphere. A hit shortens `reach` to its distance and sets `normal`. */
export class Ray {
  readonly origin = new Vector();
  /** Of unit length. */
  readonly direction = new Vector();
  readonly normal = new Vector();
  radius = 0;
  reach = 0;
}
