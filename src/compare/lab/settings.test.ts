import { expect, test } from 'vitest';
import { makeSettings, parseAssignments } from './settings.js';

test('a name that every object has is no setting', () => {
  expect(() => makeSettings('incline', { constructor: 1 })).toThrow('one of angle, friction, ball');
});

test('an assignment goes to each experiment that has its parameter', () => {
  const [incline, bounce, ...rest] = parseAssignments(['incline', 'bounce', 'Incline'], ['ball=hollow'], 60);
  expect(incline.values.ball).toBe('hollow');
  expect(bounce).toEqual(makeSettings('bounce', {}, 60));
  expect(rest).toEqual([]);
});
