/** Lists what touched in the last step. */
import { pairAsB } from '../collision/link';
import { Pair } from '../collision/pair';
import { Body } from '../dynamics/body';
import { Vec3 } from '../math/vec3';
import { List } from '../memory/list';
import { World } from '../world';

/** The two ids, the point, the normal, the impulse, the gap, and 1 for a trigger. */
const TOUCH_BYTES = 11 * 8;

export function outputAddress(world: World): usize {
  return world.output.data;
}

/** Writes the touches of one body, or of all if it is null, to the world's output. Gives their number. */
export function listTouches(world: World, only: Body): i32 {
  const output = world.output;
  output.clear();
  if (only) {
    listOwnTouches(output, only);
    for (let part = 0; part < only.colliderCount; part++) {
      for (let i = 0; i < only.collider(part).owners.length; i++) write(output, pairAsB(only.collider(part), i));
    }
  } else {
    for (let i = 0; i < world.bodies.length; i++)
      if (world.bodies.at(i).isDynamic) listOwnTouches(output, world.bodies.at(i));
  }
  return output.length / TOUCH_BYTES;
}

function listOwnTouches(output: List<u8>, body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    for (let i = 0; i < collider.linkCount; i++) write(output, collider.link(i).pair);
  }
}

function write(output: List<u8>, pair: Pair): void {
  if (!pair || !pair.touched) return;
  output.resize(output.length + TOUCH_BYTES);
  const at = output.data + usize(output.length - TOUCH_BYTES);
  store<f64>(at, f64(pair.a.body.id));
  store<f64>(at, f64(pair.b.body.id), 8);
  changetype<Vec3>(at + 16).copy(pair.point);
  changetype<Vec3>(at + 40).copy(pair.normal);
  store<f64>(at, pair.impulse, 64);
  store<f64>(at, pair.gap, 72);
  store<f64>(at, f64(pair.isTrigger), 80);
}
