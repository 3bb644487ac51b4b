import { expect, test } from 'vitest';
import { Address } from './address.js';

function open(search) {
  const warnings = [];
  const written = [];
  const address = new Address(
    search,
    (text) => warnings.push(text),
    (text) => written.push(text),
  );
  return { address, warnings, written };
}

test.each([
  ['?track=loop', 'loop'],
  ['?track=%20LOOP', 'loop'],
  ['?track=', 'park'],
  ['', 'park'],
])('%j reads as %s without a warning', (search, expected) => {
  const { address, warnings } = open(search);
  expect(address.choice('track', ['loop', 'park'], 'park')).toBe(expected);
  expect(warnings).toEqual([]);
});

test('an unknown value falls back, lists the valid ones and keeps the other parameters', () => {
  const { address, warnings, written } = open('?solver=havok&track=moon');
  expect(address.choice('track', ['loop', 'park'], 'park')).toBe('park');
  expect(warnings).toEqual(['Unknown track “moon”, so using park. Valid: loop, park.']);
  expect(written).toEqual(['?solver=havok&track=park']);
});

test('a very long value is cut short in the notice', () => {
  const { address, warnings } = open(`?track=${'x'.repeat(5000)}`);
  address.choice('track', ['loop'], 'loop');
  expect(warnings[0].length).toBeLessThan(120);
});
