import { worldFrame } from '../../physics/joint-coordinates.js';
import { holdsMesh } from '../../physics/shape-checks.js';
import type { World } from '../../physics/world.js';
import { BodyRecord } from './body-record.js';
import type { BodySet } from './body-set.js';

/**
 * The trigger pairs in which neither body is dynamic, but one is animated. Havok reports these and the world does
 * not, so each animated body asks. A mesh cannot ask, so where one is animated the static triggers ask too.
 */
export function animatedOverlaps(world: World, { animated, byKey }: BodySet): [BodyRecord, BodyRecord][] {
  const hasMesh = [...animated].some(({ shape }) => shape && holdsMesh(shape.shape));
  const pairs: [BodyRecord, BodyRecord][] = [];
  for (const asker of hasMesh ? byKey.values() : animated) {
    const { motion } = asker;
    for (const leaf of motion === 'dynamic' ? [] : (asker.shape?.leaves ?? [])) {
      const { layer, mask, trigger } = leaf.record.settings.part;
      if (layer === 0 || holdsMesh(leaf.shape) || (motion === 'static' && !trigger)) continue;
      const { body } = asker;
      const { position, rotation } = worldFrame(body, leaf);
      for (const hit of world.proximities(leaf.shape, position, rotation, 0, {
        ignore: body,
        layer,
        mask,
        triggers: true,
      })) {
        const other = BodyRecord.of(hit.body);
        if (!other || other.motion === 'dynamic' || (other.motion === 'static' && motion === 'static')) continue;
        if (trigger || other.shape?.leaves[hit.part ?? 0].record.settings.part.trigger) pairs.push([asker, other]);
      }
    }
  }
  return pairs;
}
