import type { BodyState } from './world.js';

/** The 13 numbers of one body. */
const bits = new DataView(new ArrayBuffer(13 * 8));

/** Returns the offset after the last. */
function put(values: readonly number[], offset: number): number {
  // Adding 0 turns -0 into 0: the two behave alike, and JSON keeps only one of them.
  for (let i = 0; i < values.length; i++) bits.setFloat64(offset + 8 * i, values[i] + 0);
  return offset + 8 * values.length;
}

/** Two 32-bit multiplicative hashes over the bits of every pose and velocity, as 16 hexadecimal digits. */
export function hashStates(states: Iterable<BodyState>): string {
  let first = 0x811c9dc5;
  let second = 0x1b873593;
  for (const { position, rotation, velocity, angularVelocity } of states) {
    const end = put(angularVelocity, put(velocity, put(rotation, put(position, 0))));
    for (let offset = 0; offset < end; offset += 4) {
      const word = bits.getInt32(offset);
      first = Math.imul(first ^ word, 0x9e3779b1);
      first ^= first >>> 15;
      second = Math.imul(second + word + first, 0x85ebca6b);
      second ^= second >>> 13;
    }
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
