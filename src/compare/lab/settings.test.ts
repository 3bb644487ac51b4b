import { expect, test } from 'vitest';
import { InputError } from '../../physics/input-error.js';
import { EXPERIMENTS } from './experiments.js';
import { formatAddress, makeSettings, parseAddress, parseAssignments } from './settings.js';

test.each(EXPERIMENTS)('$name has valid defaults, and its address reproduces it', ({ name, parameters }) => {
  for (const key of Object.keys(parameters)) expect(key).toMatch(/^(?!(scene|experiment|rate|solver)$)[a-z-]+$/);
  const defaults = makeSettings(name);
  expect(parseAddress(formatAddress(defaults))).toEqual(defaults);
  const ends = Object.entries(parameters).map(([key, p]) => [key, 'choices' in p ? p.choices.at(-1) : p.max]);
  const changed = makeSettings(name, Object.fromEntries(ends), 45);
  expect(parseAddress(`?scene=lab&${formatAddress(changed)}`)).toEqual(changed);
});

test('an address may be in any letter case, and may leave anything out', () => {
  expect(parseAddress('?scene=lab&Experiment=INCLINE&Ball=Hollow&angle=+12.5&rate=60')).toEqual({
    experiment: 'incline',
    rate: 60,
    values: { angle: 12.5, friction: 0.8, ball: 'hollow' },
  });
  expect(parseAddress('')).toEqual(makeSettings('incline'));
});

test.each([
  ['experiment=warp', 'experiment must be one of incline, slip'],
  ['angle=61', 'angle of incline must be a number from 1 to 60 (°), but is "61"'],
  ['friction=', 'friction of incline'],
  ['angle=0x10', 'angle of incline'],
  ['ball=cube', 'one of solid, hollow'],
  ['rate=29', 'rate must be a whole number from 30 to 480'],
  ['experiment=bounce&bounces=2.5', 'a whole number from 1 to 10'],
])('%s is refused', (query, message) => {
  expect(() => parseAddress(query)).toThrow(InputError);
  expect(() => parseAddress(query)).toThrow(message);
});

test('a name that every object has is no setting', () => {
  expect(() => makeSettings('incline', { constructor: 1 })).toThrow('one of angle, friction, ball');
});

test('an assignment goes to each experiment that has its parameter', () => {
  const [incline, bounce, ...rest] = parseAssignments(['incline', 'bounce', 'Incline'], ['ball=hollow'], 60);
  expect(incline.values.ball).toBe('hollow');
  expect(bounce).toEqual(makeSettings('bounce', {}, 60));
  expect(rest).toEqual([]);
});
