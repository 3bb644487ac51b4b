import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { BoxTree } from './box-tree.js';
import { IntList } from './int-list.js';
import { Ray } from './ray.js';
import { TreeWalk } from './tree-walk.js';

const AXES = [0, 1, 2];
/** In metres. The tree rounds its boxes outward to single precision, by this much 10 km out. */
const ROUNDING = 0.01;

const PLACES: Record<string, (random: Random) => Vec3> = {
  scattered: (random) => random.inCube(10),
  'on a grid': (random) => [random.below(5), random.below(5), random.below(5)],
  coincident: () => [1, 2, 3],
  '10 km out': (random) => vec3.add(random.inCube(5), [1e4, -1e4, 1e4]),
  'ever closer together': (random) => [1000 / Math.pow(2, random.below(100)), 0, 0],
};

function meets(a: Float64Array, b: Float64Array, pad: number) {
  return AXES.every((axis) => a[axis] <= b[3 + axis] + pad && b[axis] <= a[3 + axis] + pad);
}

function isCrossed(box: Float64Array, ray: Ray, pad: number) {
  const [origin, direction] = [ray.origin.toVec3(), ray.direction.toVec3()];
  let [enter, leave] = [0, ray.reach];
  for (const axis of AXES) {
    const sides = [box[axis] - ray.radius - pad - origin[axis], box[3 + axis] + ray.radius + pad - origin[axis]];
    if (direction[axis] === 0 && (sides[0] > 0 || sides[1] < 0)) return false;
    if (direction[axis] === 0) continue;
    enter = Math.max(enter, Math.min(...sides.map((side) => side / direction[axis])));
    leave = Math.min(leave, Math.max(...sides.map((side) => side / direction[axis])));
  }
  return enter <= leave;
}

describe.each(Object.keys(PLACES))('a tree of boxes %s', (place) => {
  it.each([1, 2])('finds what brute force finds while boxes come, move and go, seed %i', (seed) => {
    const random = new Random(seed);
    const randomBox = () => {
      const low = PLACES[place](random);
      return Float64Array.from([...low, ...low.map((side) => side + random.below(4))]);
    };
    const [tree, walk, ray] = [new BoxTree(), new TreeWalk(), new Ray()];
    const boxes = new Map<number, Float64Array>();
    const expectItems = (found: number[], passes: (box: Float64Array, pad: number) => boolean) => {
      expect(new Set(found).size).toBe(found.length);
      expect([...boxes].filter(([item, box]) => passes(box, 0) && !found.includes(item))).toEqual([]);
      expect(found.filter((item) => !boxes.has(item) || !passes(boxes.get(item)!, ROUNDING))).toEqual([]);
    };

    for (let round = 0; round < 120; round++) {
      const removals = round % 40 < 25 ? 0.2 : 1;
      for (let changes = random.pick([1, 3, 150]); changes > 0; changes--) {
        const item = random.below(120);
        if (random.next() >= removals) tree.set(item, boxes.set(item, randomBox()).get(item)!, 0);
        else if (boxes.delete(item)) tree.remove(item);
      }
      const query = randomBox();
      const found = new IntList();
      tree.collect(query, 0, found);
      expectItems([...found.items.subarray(0, found.count)], (box, pad) => meets(box, query, pad));

      ray.origin.from(PLACES[place](random));
      ray.direction.from(random.pick([random.direction(), vec3.X, vec3.negate(vec3.Y), vec3.Z]));
      ray.radius = random.pick([0, 0.5]);
      ray.reach = random.range(0, 30);
      const walked = [];
      walk.start(tree, ray);
      for (let item = walk.next(tree, ray); item >= 0; item = walk.next(tree, ray)) walked.push(item);
      expectItems(walked, (box, pad) => isCrossed(box, ray, pad));
    }
  });
});
