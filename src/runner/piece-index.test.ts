import { expect, it } from 'vitest';
import * as quat from '../core/math/quat.js';
import { Random } from '../core/math/random.js';
import { generateLevel } from './levels/generate.js';
import { PieceIndex } from './piece-index.js';
import { piecePosition, pieceRotation } from './piece-pose.js';

it.each([1, 2])('finds every piece that has a corner within a metre along Z, seed %i', (seed) => {
  const level = generateLevel({ seed, count: 200 });
  const index = new PieceIndex(level);
  const random = new Random(seed);
  for (const piece of level.pieces) {
    for (let i = 0; i < 8; i++) {
      const time = random.range(0, 100);
      const [x, y, z] = piece.halfExtents.map((half) => half * random.pick([-1, 1]));
      const corner = piecePosition(piece, time)[2] + quat.rotate(pieceRotation(piece, time), [x, y, z])[2];
      expect(index.at(corner + random.range(-1, 1)).includes(piece)).toBe(true);
    }
  }
  expect(index.between(-100, 1e4)).toHaveLength(level.pieces.length);
  expect(index.fullestCell().length).toBeLessThan(10);
});
