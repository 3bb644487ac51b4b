import { expect, test } from 'vitest';
import { EXPERIMENTS } from '../../compare/lab/experiments.js';
import { makeSettings } from '../../compare/lab/settings.js';
import { Address } from '../shell/address.js';
import { parametersOf, readSettings } from './lab-address.js';

function read(query) {
  const warnings: string[] = [];
  const warn = (text) => warnings.push(text);
  return { settings: readSettings(new Address(String(query), warn, () => {}), warn), warnings };
}

test.each(EXPERIMENTS)('$name has valid defaults, and its address reproduces it', ({ name, parameters }) => {
  for (const key of Object.keys(parameters)) expect(key).toMatch(/^(?!(scene|experiment|rate|solver)$)[a-z-]+$/);
  const ends = Object.entries(parameters).map(([key, p]) => [key, 'choices' in p ? p.choices.at(-1) : p.max]);
  for (const settings of [makeSettings(name), makeSettings(name, Object.fromEntries(ends), 45)]) {
    expect(read(parametersOf(settings))).toEqual({ settings, warnings: [] });
  }
});

test('values may be in any letter case, and anything may be left out', () => {
  expect(read('?scene=lab&experiment=INCLINE&ball=Hollow&angle=+12.5&rate=60').settings).toEqual({
    experiment: 'incline',
    rate: 60,
    values: { angle: 12.5, friction: 0.8, ball: 'hollow' },
  });
  expect(read('friction=')).toEqual({ settings: makeSettings('incline'), warnings: [] });
});

test.each([
  ['experiment=warp', 'incline, slip'],
  ['angle=61', 'angle of incline must be a number from 1 to 60 (°), but is "61"'],
  ['angle=0x10', 'angle of incline'],
  ['ball=cube', 'one of solid, hollow'],
  ['rate=29', 'rate must be a whole number from 30 to 480'],
  ['experiment=bounce&bounces=2.5', 'a whole number from 1 to 10'],
])('%s gives the default, and says why', (query, message) => {
  const { settings, warnings } = read(query);
  expect(settings).toEqual(makeSettings(settings.experiment));
  expect(warnings).toEqual([expect.stringContaining(message)]);
});
