import { worldFrame } from '../../physics/joint-coordinates.js';
import type { Shape } from '../../physics/shape.js';
import type { World } from '../../physics/world.js';
import { BodyRecord } from './body-record.js';
import { probeOf } from './probe-shape.js';

/**
 * The trigger pairs in which neither body is dynamic, but one is animated. Havok reports these and the world does
 * not, so either the animated bodies or the triggers ask, whichever is less work.
 */
export function animatedOverlaps(
  world: World,
  animated: ReadonlySet<BodyRecord>,
  triggers: readonly BodyRecord[],
): [BodyRecord, BodyRecord][] {
  const pairs: [BodyRecord, BodyRecord][] = [];
  if (animated.size === 0 || triggers.length === 0) return pairs;
  for (const asker of piecesOf(animated) <= piecesOf(triggers) ? animated : triggers) {
    const { motion, body } = asker;
    for (const leaf of motion === 'dynamic' ? [] : (asker.shape?.leaves ?? [])) {
      const { layer, mask, trigger } = leaf.record.settings.part;
      if (layer === 0 || (motion === 'static' && !trigger)) continue;
      const { position, rotation } = worldFrame(body, leaf);
      const filter = { ignore: body, layer, mask, triggers: true };
      for (const hit of world.proximities(probeOf(leaf.shape), position, rotation, 0, filter)) {
        const other = BodyRecord.of(hit.body);
        if (!other || other.motion === 'dynamic' || (other.motion === 'static' && motion === 'static')) continue;
        if (trigger || other.shape?.leaves[hit.part ?? 0].record.settings.part.trigger) pairs.push([asker, other]);
      }
    }
  }
  return pairs;
}

/** The convex pieces of the bodies' shapes. */
function piecesOf(records: Iterable<BodyRecord>): number {
  let pieces = 0;
  for (const { shape } of records) for (const leaf of shape?.leaves ?? []) pieces += piecesIn(leaf.shape);
  return pieces;
}

function piecesIn(shape: Shape): number {
  if (shape.type === 'heightField') return 2 * shape.heights.length;
  return shape.type === 'mesh' ? shape.indices.length / 3 : 1;
}
