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

interface Shared extends UploadedShape {
  readonly key: Shape | string;
  users: number;
}

/** The shapes that a kernel has. Bodies share one copy of each: of a checked shape, or of a primitive of one size. */
export class KernelShapes {
  private readonly byKey = new Map<Shape | string, Shared>();
  private readonly byAddress = new Map<number, Shared>();

  constructor(private readonly kernel: ShapeExports) {}

  /** A compound arrives flat. */
  take(shape: Shape): Leaf[] {
    const children: readonly CompoundChild[] = shape.type === 'compound' ? shape.children : [{ shape }];
    return children.map((child) => {
      const { address, offset } = this.share(child.shape as Exclude<Shape, CompoundShape>);
      const { position = vec3.ZERO, rotation = quat.IDENTITY } = child;
      return { child, address, position: vec3.add(position, quat.rotate(rotation, offset)), rotation };
    });
  }

  release(leaves: readonly Leaf[]): void {
    for (const { address } of leaves) {
      const shared = this.byAddress.get(address)!;
      if (--shared.users > 0) continue;
      this.byKey.delete(shared.key);
      this.byAddress.delete(address);
      this.kernel.destroyShape(address);
    }
  }

  private share(shape: Exclude<Shape, CompoundShape>): Shared {
    const key = keyOf(shape);
    const shared = this.byKey.get(key) ?? { ...uploadShape(this.kernel, shape), key, users: 0 };
    shared.users++;
    this.byKey.set(key, shared);
    this.byAddress.set(shared.address, shared);
    return shared;
  }
}

function keyOf(shape: Shape): Shape | string {
  if (shape.type === 'box') return shape.halfExtents.join();
  if (shape.type === 'sphere') return `${shape.radius}`;
  return shape.type === 'capsule' || shape.type === 'cylinder'
    ? `${shape.type} ${shape.radius} ${shape.halfHeight}`
    : shape;
}
