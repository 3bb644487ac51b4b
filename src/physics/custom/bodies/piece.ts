import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { CompoundChild, Shape } from '../../shape.js';
import { Convex, Core } from '../geometry/convex.js';
import { Frame } from '../geometry/frame.js';
import { hullPolytope } from '../geometry/polytope.js';
import { TriangleMesh } from '../geometry/triangle-mesh.js';
import { CONTACT_MARGIN, MARGIN_SHARE } from '../tolerances.js';

/** One convex piece or one mesh of a shape. */
export class Piece {
  /** For a mesh, the box that holds it. */
  readonly convex: Convex;
  readonly mesh: TriangleMesh | null;
  /** Of a sphere about the piece's origin that lies inside it. */
  readonly innerRadius: number = 0;
  /** How far its core reaches from the centre of mass, which bounds how fast a spin can bring it near to anything. */
  readonly swing: number = 0;
  readonly margin: number = 0;
  /** Its place in the shape, or null if it shares the shape's frame. */
  private readonly local: Frame | null;

  constructor(
    { shape, position = vec3.ZERO, rotation = quat.IDENTITY }: CompoundChild,
    private readonly parent: Frame,
    centerOfMass: Vec3,
  ) {
    this.mesh = shape.type === 'mesh' ? TriangleMesh.of(shape) : null;
    const { core, center, halfExtents, radius, innerRadius } = measure(shape);
    const origin = vec3.add(position, quat.rotate(rotation, center));
    const isOffset = vec3.length(origin) > 0 || vec3.length([rotation[0], rotation[1], rotation[2]]) > 0;
    this.local = isOffset ? Frame.at(origin, rotation) : null;
    const outline = shape.type === 'hull' ? hullPolytope(shape) : undefined;
    this.convex = new Convex(core, isOffset ? new Frame() : parent, halfExtents, outline);
    this.convex.radius = radius;
    this.innerRadius = innerRadius;
    this.swing = vec3.distance(origin, centerOfMass) + vec3.length(halfExtents);
    this.margin = Math.min(CONTACT_MARGIN, MARGIN_SHARE * innerRadius);
    this.follow();
  }

  /** Comes after the shape's frame has moved. */
  follow(): void {
    if (this.local) this.convex.frame.compose(this.parent, this.local);
    this.convex.isPlaced = false;
  }
}

/** Compounds arrive flat, so no child has children. */
export function childrenOf(shape: Shape): readonly CompoundChild[] {
  return shape.type === 'compound' ? shape.children : [{ shape }];
}

interface Measures {
  readonly core: Core;
  readonly center: Vec3;
  readonly halfExtents: Vec3;
  readonly radius: number;
  readonly innerRadius: number;
}

function measure(shape: Shape): Measures {
  const center = vec3.ZERO;
  switch (shape.type) {
    case 'sphere':
      return { core: Core.Point, center, halfExtents: vec3.ZERO, radius: shape.radius, innerRadius: shape.radius };
    case 'capsule': {
      const { radius, halfHeight } = shape;
      return { core: Core.Segment, center, halfExtents: [0, halfHeight, 0], radius, innerRadius: radius };
    }
    case 'box': {
      const { halfExtents } = shape;
      return { core: Core.Box, center, halfExtents, radius: 0, innerRadius: Math.min(...halfExtents) };
    }
    case 'hull':
      return { ...hullPolytope(shape), core: Core.Hull, radius: 0 };
    case 'mesh': {
      const mesh = TriangleMesh.of(shape);
      return { core: Core.Box, center: mesh.center, halfExtents: mesh.halfExtents, radius: 0, innerRadius: Infinity };
    }
    case 'cylinder':
    case 'heightField':
      throw new Error(`our solver has no ${shape.type} yet`);
    case 'compound':
      throw new Error('a compound is not one piece');
  }
}
