import { expect, test } from 'vitest';
import * as skyroll from './index.js';

test('the library exports these values and no others', () => {
  expect(Object.keys(skyroll).toSorted()).toEqual([
    'InputError',
    'createAutopilot',
    'createCrowd',
    'createHoverBoard',
    'createTrack',
    'createWorld',
    'importColliders',
  ]);
});

test('a refusal is the exported InputError', async () => {
  await expect(skyroll.createWorld({ gravity: [0, NaN, 0] })).rejects.toThrow(skyroll.InputError);
});
