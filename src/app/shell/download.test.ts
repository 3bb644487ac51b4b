import { expect, test } from 'vitest';
import { safeFileName } from './download.js';

test.each([
  ['Grand tour.track.json', 'Grand-tour.track.json'],
  ['../../a\\b:c\n<d>.json', 'a-b-c-d-.json'],
  ['a\u202Egpj.json', 'a-gpj.json'],
  ['!!!.glb', 'skyroll.glb'],
  ['हिन्दी.glb', 'हिन्दी.glb'],
  [`a${'𠮷'.repeat(200)}.json`, `a${'𠮷'.repeat(59)}.json`],
])('the download %j keeps its extension and loses what is unsafe', (name, offered) => {
  expect(safeFileName(name)).toBe(offered);
});
