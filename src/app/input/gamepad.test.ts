import { afterEach, expect, test, vi } from 'vitest';
import { checkDistinct } from './actions.js';
import { connectedPads, readPads } from './gamepad.js';

const pad = (axes, values = []) => ({ axes, buttons: values.map((value) => ({ value })) });

afterEach(() => void vi.unstubAllGlobals());

test('a stick resting off centre reads as nothing, and full travel as 1', () => {
  expect(readPads([pad([0.1])]).size).toBe(0);
  expect([...readPads([pad([-1])])]).toEqual([['Stick left', 1]]);
});

test('triggers are analogue, and the strongest of several pads counts', () => {
  const trigger = (value) => pad([], [0, 0, 0, 0, 0, 0, 0, value]);
  expect(readPads([trigger(0.525), trigger(0.2)]).get('RT')).toBeCloseTo(0.5);
});

test('an unplugged pad presses nothing', () => {
  vi.stubGlobal('navigator', { getGamepads: () => [null, { ...pad([1], [1]), connected: false }] });
  expect(connectedPads()).toEqual([]);
});

test('two actions on one key are refused by name', () => {
  const action = (label) => ({ label, group: 'Drive', keys: ['KeyX'] });
  expect(() => checkDistinct([action('One'), action('Two')])).toThrow('“One” and “Two” both use KeyX.');
});
