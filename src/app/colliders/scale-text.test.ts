import { expect, test } from 'vitest';
import { parseFactor, parseScale } from './scale-text.js';

test('a scale is one factor or three, negative too', () => {
  expect(parseScale('2')).toEqual([2, 2, 2]);
  expect(parseScale(' 2, -.5 ,1e2')).toEqual([2, -0.5, 100]);
  expect(parseFactor('scale X', '−1,5')).toBe(-1.5);
});

test.each(['0', '1,2', '1,,1', '1,-0,1', 'big', '0x10', 'Infinity', '1e9', '1e-9'])('%s is refused', (text) => {
  expect(() => parseScale(text)).toThrow(/^scale.* must be/);
});
