import { describe, expect, it } from 'vitest';
import { hashStates } from './state-hash.js';

const toState = (n) => ({
  position: n.slice(0, 3),
  rotation: n.slice(3, 7),
  velocity: n.slice(7, 10),
  angularVelocity: n.slice(10),
});
const ONES = Array(13).fill(1);

describe('hashStates', () => {
  it('changes with the last bit and the sign of every number', () => {
    const variants = ONES.flatMap((_, i) => [ONES.with(i, 1 + Number.EPSILON), ONES.with(i, -1)]);
    const hashes = [ONES, ...variants].map((numbers) => hashStates([toState(numbers)]));
    expect(new Set(hashes).size).toBe(27);
    for (const hash of hashes) expect(hash).toMatch(/^[0-9a-f]{16}$/);
  });

  it('depends on the order of bodies, but not on the sign of zero', () => {
    const [a, b] = [toState(ONES), toState(ONES.with(0, 0))];
    expect(hashStates([a, b])).not.toBe(hashStates([b, a]));
    expect(hashStates([b])).toBe(hashStates([toState(ONES.with(0, -0))]));
  });
});
