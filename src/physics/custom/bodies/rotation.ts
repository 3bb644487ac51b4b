/**
 * Turns a body while keeping its angular momentum L. In the body's frame, m = Rᵀ L obeys Euler's equation
 *
 *     dm/dt = m × ω,  ω = I⁻¹ m
 *
 * The implicit midpoint rule, with the Cayley rotation (ω h/2, 1) that belongs to it, keeps both L and the energy.
 */
import { Vector } from '../geometry/vector.js';
import { Row } from './body-table.js';
import { Tensor } from './inertia.js';
import type { RigidBody } from './rigid-body.js';

/** In radians. A tumbling body turns no more than this at once; its flips are then on time within 0.1%. */
const TUMBLE_ANGLE = 0.1;
/** In radians. About a fixed axis the only error is that of the tangent below, 1e-12 at this angle. */
const STEADY_ANGLE = 1;
/** A spin that needs more pieces than this is shown slower than it is. */
const MAX_PIECES = 256;
/** The midpoint is found by iteration, which gains a factor of the angle each round. */
const MIDPOINT_ROUNDS = 16;
const MIDPOINT_TOLERANCE = 1e-28;
/**
 * A slender body that contacts have turned one way, and given momentum another, would gain energy from carrying L.
 * Past this factor it carries its spin instead.
 */
const MOST_GAIN = 1.02;

const spin = new Vector();
const start = new Vector();
const middle = new Vector();
const change = new Vector();
const endSpin = new Vector();
const momentum = new Vector();
const piece = { time: 0 };

/** Advances the rotation by the mean spin, and gives the spin that the angular momentum has in the new pose. */
export function turn(data: Float64Array, body: RigidBody, step: { readonly dt: number }): void {
  const { at, frame, tensors } = body;
  spin.read(data, at + Row.MeanSpin);
  const angle = Math.sqrt(spin.x * spin.x + spin.y * spin.y + spin.z * spin.z) * step.dt;
  if (angle === 0) return;
  const most = body.tumbles ? TUMBLE_ANGLE : STEADY_ANGLE;
  const pieces = Math.min(Math.ceil(angle / most), MAX_PIECES);
  piece.time = (step.dt / pieces) * Math.min(1, (MAX_PIECES * most) / angle);
  if (!body.tumbles) {
    for (let i = 0; i < pieces; i++) advance(data, at + Row.Rotation, null);
    return;
  }

  frame.unrotate(spin);
  start.copy(spin).transform(tensors, Tensor.Inertia);
  for (let i = 0; i < pieces; i++) advance(data, at + Row.Rotation, tensors);
  carryMomentum(data, body);
}

function carryMomentum(data: Float64Array, { at, frame, tensors }: RigidBody): void {
  frame.unrotate(endSpin.read(data, at + Row.Spin));
  momentum.copy(endSpin).transform(tensors, Tensor.Inertia);
  const before = momentum.x * endSpin.x + momentum.y * endSpin.y + momentum.z * endSpin.z;
  frame.rotate(momentum);
  frame.setRotation(data, at + Row.Rotation);
  spin.copy(frame.unrotate(momentum)).transform(tensors, Tensor.Inverse);
  const after = momentum.x * spin.x + momentum.y * spin.y + momentum.z * spin.z;
  frame.rotate(after <= MOST_GAIN * before ? spin : endSpin).write(data, at + Row.Spin);
}

/** One piece of the turn. With `tensors`, `spin` is in the body's frame and `start` holds m; without, it is in the world's. */
function advance(data: Float64Array, at: number, tensors: Float64Array | null): void {
  // Cayley's rotation turns by 2 atan(|ω| h/2), so h/2 is stretched by tan(x)/x, here as a Padé fraction.
  const xx = ((spin.x * spin.x + spin.y * spin.y + spin.z * spin.z) * piece.time * piece.time) / 4;
  const stretch = (10395 - xx * (1260 - 21 * xx)) / (10395 - xx * (4725 - xx * (210 - xx)));
  const half = (stretch * piece.time) / 2;
  if (tensors) {
    middle.copy(start);
    for (let round = 0; round < MIDPOINT_ROUNDS; round++) {
      change.cross(middle, spin);
      const dx = start.x + half * change.x - middle.x;
      const dy = start.y + half * change.y - middle.y;
      const dz = start.z + half * change.z - middle.z;
      middle.x += dx;
      middle.y += dy;
      middle.z += dz;
      spin.copy(middle).transform(tensors, Tensor.Inverse);
      const size = middle.x * middle.x + middle.y * middle.y + middle.z * middle.z;
      if (dx * dx + dy * dy + dz * dz <= MIDPOINT_TOLERANCE * size) break;
    }
    start.negate().add(middle).add(middle);
  }

  const ax = spin.x * half;
  const ay = spin.y * half;
  const az = spin.z * half;
  const qx = data[at];
  const qy = data[at + 1];
  const qz = data[at + 2];
  const qw = data[at + 3];
  // A turn in the body's frame multiplies from the right, which changes only the sign of the cross product.
  const side = tensors ? -1 : 1;
  const x = qx + qw * ax + side * (ay * qz - az * qy);
  const y = qy + qw * ay + side * (az * qx - ax * qz);
  const z = qz + qw * az + side * (ax * qy - ay * qx);
  const w = qw - ax * qx - ay * qy - az * qz;
  const shrink = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  data[at] = x * shrink;
  data[at + 1] = y * shrink;
  data[at + 2] = z * shrink;
  data[at + 3] = w * shrink;
}
