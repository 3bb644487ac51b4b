import { expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { builtInTrackFile, TRACK_NAMES } from '../built-in.js';
import { crc32 } from './checksum.js';
import { MAX_LINK_LENGTH, packTrack, unpackTrack } from './track-link.js';

const LINK_V1 =
  '1.170.ZcxBCoNADAXQq5Ssp9AunXN0Jy4GayE4TiRJBRnmFG49nScxijvJJnn_kww_4iEoeJB-ZorxqRzaHhxMHQtSAv92kMLQWUUZLVDUeFwfxse2LiYt_VmMMug8HhFT-JqPhEkFfJ1tFdTzXf1yNk1xN6xuWl3dppQd.69b93138';

test('the checksum is CRC-32', () => {
  expect(crc32(new TextEncoder().encode('123456789'))).toBe(0xcbf43926);
});

test.each(TRACK_NAMES)('%s comes back from its link, which needs no escaping', (name) => {
  const packed = packTrack(builtInTrackFile(name));
  expect(unpackTrack(packed)).toEqual(builtInTrackFile(name));
  expect(encodeURIComponent(packed)).toBe(packed);
});

test.each([LINK_V1, `${LINK_V1}).`, LINK_V1.replace(/.{40}/, '$&%0D%0A%20')])('a version 1 link reads (%#)', (link) => {
  expect(unpackTrack(link)).toMatchObject({ title: 'Tri ✓', course: { points: [{}, {}, { position: [90, 0, 0] }] } });
});

test('a link cut anywhere is refused as cut off', () => {
  for (let end = 0; end < LINK_V1.length; end++) expect(() => unpackTrack(LINK_V1.slice(0, end))).toThrow('cut off');
});

test('a changed letter is refused', () => {
  // The last letter of the data has bits that mean nothing.
  for (let at = LINK_V1.indexOf('.', 2) + 1; at < LINK_V1.lastIndexOf('.') - 1; at++) {
    const changed = LINK_V1.slice(0, at) + (LINK_V1[at] === 'A' ? 'B' : 'A') + LINK_V1.slice(at + 1);
    expect(() => unpackTrack(changed)).toThrow('damaged');
  }
});

test('a link that is too long, too large, newer or false about its size is refused', () => {
  const huge = packTrack({ ...builtInTrackFile('loop'), description: ' '.repeat(2_000_000) });
  expect(() => unpackTrack(huge)).toThrow('limit of 1,000,000 bytes');
  expect(() => unpackTrack(huge.replace(/\.\d+\./, '.500.'))).toThrow('damaged');
  expect(() => unpackTrack(LINK_V1.padEnd(MAX_LINK_LENGTH + 1, 'A'))).toThrow('limit of 64,000 characters');
  expect(() => unpackTrack(LINK_V1.replace('1', '2'))).toThrow('version 2 needs a newer Skyroll');
});

test('a track too large for a link is sent as a file', () => {
  const random = new Random(1);
  const points = Array.from({ length: 2000 }, () => ({ position: random.direction() }));
  const file = { ...builtInTrackFile('loop'), course: { type: 'road' as const, mobius: false, points } };
  expect(() => packTrack(file)).toThrow('export a file instead');
});
