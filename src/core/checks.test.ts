import { describe, expect, it } from 'vitest';
import * as quat from './math/quat.js';
import { checkBits, checkDirection, checkFinite, checkRotation, checkVector } from './checks.js';

describe('checks', () => {
  it.each([NaN, Infinity, '1', null, undefined, 1e13])('refuse %s as a number', (value) => {
    expect(() => checkFinite('mass', value)).toThrow(/^mass must be /);
  });

  it('take a typed array as a vector, and refuse an object', () => {
    expect(checkVector('position', Float32Array.of(1, 2, 3))).toEqual([1, 2, 3]);
    expect(() => checkVector('position', { x: 1, y: 2, z: 3 })).toThrow('position must be three numbers [x, y, z]');
  });

  it('take 32 bits signed or unsigned', () => {
    expect([checkBits('mask', ~1), checkBits('mask', 0xfffffffe)]).toEqual([0xfffffffe, 0xfffffffe]);
    expect(() => checkBits('mask', 0x100000000)).toThrow('mask must be a whole number of 32 bits');
  });

  it('scale directions and rotations to unit length, and keep a unit rotation to the bit', () => {
    const unit = quat.fromRotationVector([0.1, 0.2, 0.3]);
    expect(checkDirection('direction', [0, 3, -4])).toEqual([0, 0.6, -0.8]);
    expect(checkRotation('rotation', [0, 0, 0, 2])).toEqual([0, 0, 0, 1]);
    expect(checkRotation('rotation', unit)).toEqual(unit);
  });
});
