import type { FBXNodeTransformData } from '@babylonjs/loaders/FBX/interpreter/nodeTransform.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import { radians } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import * as affine from './affine.js';
import type { Affine } from './affine.js';

export interface FbxPlacement {
  readonly world: Affine;
  /** As `world`, less `scale`. */
  readonly unscaled: Affine;
  /** The node's own scale, times `inheritedScale`. */
  readonly scale: Vec3;
  readonly inheritedScale: Vec3;
  /** As `world`, with the geometric transform, which moves a node's mesh but not its children. */
  readonly geometry: Affine;
}

const ONE: Vec3 = [1, 1, 1];

/** By FBX's RotationOrder, the axes in the order in which they are turned about. */
const ROTATION_ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
];

/** InheritType RrSs: the parent's scale acts along the child's own axes, so it never shears. */
const SCALE_ALONG_OWN_AXES = 0;
/** InheritType Rrs, Maya's "segment scale compensate": the parent's scale moves the child but does not resize it. */
const IGNORE_PARENT_SCALE = 2;

/**
 * local = T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1, where T is the translation, R the rotation, S the scale,
 * and `p` and `off` mark their pivots and offsets. That folds into one scale, one rotation and one offset.
 */
export function placeFbxNode(node: FBXNodeTransformData, parent: FbxPlacement | undefined): FbxPlacement {
  const rotation = quat.multiply(
    quat.multiply(fromEuler(node.preRotation), fromEuler(node.rotation, node.rotationOrder)),
    quat.inverse(fromEuler(node.postRotation)),
  );
  const scaledOrigin = vec3.sub(vec3.add(node.scalingOffset, node.scalingPivot), times(node.scale, node.scalingPivot));
  let offset = vec3.add(
    vec3.add(vec3.add(node.translation, node.rotationOffset), node.rotationPivot),
    quat.rotate(rotation, vec3.sub(scaledOrigin, node.rotationPivot)),
  );

  let frame = parent?.world ?? affine.IDENTITY;
  let inheritedScale = ONE;
  if (parent && (node.inheritType === SCALE_ALONG_OWN_AXES || node.inheritType === IGNORE_PARENT_SCALE)) {
    frame = parent.unscaled;
    offset = times(offset, parent.scale);
    inheritedScale = node.inheritType === SCALE_ALONG_OWN_AXES ? parent.scale : parent.inheritedScale;
  }

  const scale = times(node.scale, inheritedScale);
  const world = affine.multiply(frame, affine.compose(offset, rotation, scale));
  const geometric = affine.compose(node.geometricTranslation, fromEuler(node.geometricRotation), node.geometricScaling);
  return {
    world,
    unscaled: affine.multiply(frame, affine.compose(offset, rotation)),
    scale,
    inheritedScale,
    geometry: affine.multiply(world, geometric),
  };
}

function fromEuler(degrees: Vec3, order = 0): Quat {
  return (ROTATION_ORDERS[order] ?? ROTATION_ORDERS[0]).reduce(
    (turned, axis) => quat.multiply(quat.fromAxisAngle(vec3.AXES[axis], radians(degrees[axis])), turned),
    quat.IDENTITY,
  );
}

function times(a: Vec3, b: Vec3): Vec3 {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}
