import { expect, it } from 'vitest';
import { describeDivergence, formatGap } from './twin-format.js';

it.each([
  [0, '0.00 mm'],
  [0.000_42, '0.42 mm'],
  [0.009_999, '10 mm'],
  [0.25, '250 mm'],
  [0.9999, '1.00 m'],
  [12.345_6, '12.35 m'],
  [99.999, '100 m'],
])('gives a gap of %f m as %s', (metres, text) => expect(formatGap(metres)).toBe(text));

it('says what each side was touching at the divergence, and only once if that is the same', () => {
  const tell = (custom, havok) =>
    describeDivergence({ step: 150, distance: 0.012, angle: Math.PI / 90, touches: { custom, havok } }, 0.01);
  const road = { kind: 'surface', name: 'road', impulse: 0 };
  expect(tell({ kind: 'contact', name: 'crate', impulse: 42.04 }, null)).toBe(
    'First diverged at 1.50 s, by 12 mm and 2.0°. Custom was touching “crate” with an impulse of 42.0 N s. Havok was in the air.',
  );
  expect(tell(road, road)).toMatch(/°\. Both were hovering over “road” without contact\.$/);
});
