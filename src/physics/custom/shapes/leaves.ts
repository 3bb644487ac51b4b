import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { CompoundChild, CompoundShape, Shape } from '../../shape.js';
import { uploadShape } from './upload-shape.js';
import type { ShapeExports, UploadedShape } from './upload-shape.js';

/** A part of a shape that the kernel has, with the kernel's frame for it in the whole shape's. */
export interface Leaf {
  readonly child: CompoundChild;
  readonly address: number;
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** A compound arrives flat. Its children that are one object share one copy in the kernel. */
export function uploadLeaves(kernel: ShapeExports, shape: Shape): Leaf[] {
  const uploaded = new Map<Shape, UploadedShape>();
  const children: readonly CompoundChild[] = shape.type === 'compound' ? shape.children : [{ shape }];
  return children.map((child) => {
    const { address, offset } =
      uploaded.get(child.shape) ?? uploadShape(kernel, child.shape as Exclude<Shape, CompoundShape>);
    uploaded.set(child.shape, { address, offset });
    const { position = vec3.ZERO, rotation = quat.IDENTITY } = child;
    return { child, address, position: vec3.add(position, quat.rotate(rotation, offset)), rotation };
  });
}

export function destroyLeaves(kernel: ShapeExports, leaves: readonly Leaf[]): void {
  for (const address of new Set(leaves.map((leaf) => leaf.address))) kernel.destroyShape(address);
}
