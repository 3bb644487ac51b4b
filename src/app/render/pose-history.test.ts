import { describe, expect, it } from 'vitest';
import { PoseHistory } from './pose-history.js';

const at = (x, id = 1) => ({
  id,
  motion: 'dynamic',
  position: [x, 0, 0],
  rotation: [0, 0, 0, 1],
  velocity: [60, 0, 0],
});

function after(...places) {
  const history = new PoseHistory();
  for (const x of places) history.record([at(x)]);
  return history;
}

describe('PoseHistory', () => {
  it('blends the last two steps of whichever body has the id', () => {
    expect(after(0, 0.5, 1).at(at(1), 0.5).position).toEqual([0.75, 0, 0]);
  });

  it('does not glide across a teleport, within a step or after one', () => {
    expect(after(0, 100).at(at(100), 0.5).position).toEqual([100, 0, 0]);
    expect(after(0, 0.5).at(at(3), 0.5).position).toEqual([3, 0, 0]);
  });

  it('draws a new body where it is', () => {
    expect(after(0, 0.5).at(at(7, 2), 0).position).toEqual([7, 0, 0]);
  });
});
