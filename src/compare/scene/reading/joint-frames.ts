/** A joint's frames under scales and mirrors. */
import * as mat3 from '../../../core/math/mat3.js';
import * as vec3 from '../../../core/math/vec3.js';
import * as affine from '../../../models/affine.js';
import type { Affine } from '../../../models/affine.js';
import type { NodeJoint } from '../../../models/node-physics.js';
import { ancestorsOf } from '../../../models/node-tree.js';
import type { ModelNode } from '../../../models/node-tree.js';

/**
 * A node's place, with the turns and mirrors of the nodes above it but not their scales: a stretched parent would bend
 * two frames that were meant to agree. With `reflect` all three axes are reversed, which makes a mirrored frame a true one.
 */
export function frameOf(node: ModelNode, reflect: boolean): Affine {
  const sign = reflect ? -1 : 1;
  const linear = [node, ...ancestorsOf(node)].reduce(
    (inner, { parent, world }) => {
      const local =
        parent && affine.determinant(parent.world) !== 0 ? affine.multiply(affine.inverse(parent.world), world) : world;
      const axes = affine.axesOf(local).flatMap((axis, i) => vec3.normalize(axis, vec3.AXES[i]));
      return mat3.multiply(mat3.transpose(axes), inner);
    },
    mat3.diagonal([sign, sign, sign]),
  );
  return { linear, offset: node.world.offset };
}

/** The same joint between two reflected frames. Offsets change their sign, and angles do not. */
export function reflected(joint: NodeJoint): NodeJoint {
  const negated = (value: number | undefined): number | undefined => value && -value;
  return {
    ...joint,
    limits: joint.limits.map((limit) =>
      limit.linearAxes?.length === 1 ? { ...limit, min: negated(limit.max), max: negated(limit.min) } : limit,
    ),
    drives: joint.drives.map((drive) =>
      drive.type === 'linear'
        ? { ...drive, positionTarget: -drive.positionTarget, velocityTarget: -drive.velocityTarget }
        : drive,
    ),
  };
}
