import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { adjacencyOf } from './adjacency.js';
import { Frame } from './frame.js';
import { boxPolytope, polytope } from './polytope.js';
import type { Polytope } from './polytope.js';
import { Vector } from './vector.js';

/** What a convex piece is once its radius is taken away: a sphere's core is a point, and a capsule's a segment. */
export const enum Core {
  Point,
  Segment,
  Box,
  Hull,
  Triangle,
}

/** With more corners than this, it is quicker to climb to the farthest than to try them all. */
const MANY_CORNERS = 100;

const NOTHING = polytope([]);
const BOTH_SIDES = [
  [0, 1, 2],
  [0, 2, 1],
];
const scratch = new Vector();

/** A convex piece in the world: every point within `radius` of a core. The origin of its frame lies inside it. */
export class Convex {
  /** Of the box that holds the core, in its own frame. */
  readonly half = new Vector();
  /** Only for a point or a segment: the routines for boxes and hulls ignore it. */
  radius = 0;
  /** False once the frame has moved on from `world`. */
  isPlaced = false;
  private world = NOTHING;

  constructor(
    readonly core: Core,
    readonly frame: Frame,
    halfExtents: Vec3,
    private local: Polytope = NOTHING,
  ) {
    this.half.from(halfExtents);
  }

  /** A triangle with a face on each side, whose corners are written straight into `placed()`. */
  static triangle(): Convex {
    return new Convex(Core.Triangle, new Frame(), vec3.ZERO, polytope([vec3.X, vec3.Y, vec3.Z], BOTH_SIDES));
  }

  /** The core's corners and faces in the world. Balls and most of a level never need them, so they are made late. */
  placed(): Polytope {
    if (!this.isPlaced) this.place();
    return this.world;
  }

  /** Where the corner that lies farthest along `direction` starts in `placed().vertices`. */
  support(direction: Vector): number {
    const { vertices } = this.placed();
    if (vertices.length > 3 * MANY_CORNERS) return climb(this.world, direction);
    const { x, y, z } = direction;
    let best = 0;
    let most = -Infinity;
    for (let i = 0; i < vertices.length; i += 3) {
      const along = vertices[i] * x + vertices[i + 1] * y + vertices[i + 2] * z;
      if (along > most) {
        most = along;
        best = i;
      }
    }
    return best;
  }

  /** Sets `out` to a point of the surface that lies farthest along a unit `direction`. */
  farthest(direction: Vector, out: Vector): Vector {
    const { frame, half, radius } = this;
    if (this.core === Core.Point) {
      out.copy(frame.origin);
    } else if (this.core === Core.Box) {
      frame.unrotate(out.copy(direction));
      out.x = out.x < 0 ? -half.x : half.x;
      out.y = out.y < 0 ? -half.y : half.y;
      out.z = out.z < 0 ? -half.z : half.z;
      frame.toWorld(out);
    } else {
      out.read(this.placed().vertices, this.support(direction));
    }
    out.x += direction.x * radius;
    out.y += direction.y * radius;
    out.z += direction.z * radius;
    return out;
  }

  private place(): void {
    if (this.world === NOTHING) this.allocate();
    const { frame, local, world } = this;
    for (let i = 0; i < local.vertices.length; i += 3) {
      frame.toWorld(scratch.read(local.vertices, i)).write(world.vertices, i);
    }
    const { x, y, z } = frame.origin;
    for (let i = 0; i < local.planes.length; i += 4) {
      frame.rotate(scratch.read(local.planes, i)).write(world.planes, i);
      world.planes[i + 3] = local.planes[i + 3] + scratch.x * x + scratch.y * y + scratch.z * z;
    }
    this.isPlaced = true;
  }

  private allocate(): void {
    const half = this.half.toVec3();
    if (this.core === Core.Point) this.local = polytope([vec3.ZERO]);
    if (this.core === Core.Segment) this.local = polytope([vec3.negate(half), half]);
    if (this.core === Core.Box) this.local = boxPolytope(half);
    const { vertices, planes, faces } = this.local;
    this.world = { vertices: vertices.slice(), planes: planes.slice(), faces };
  }
}

/** On a convex solid, a corner with no higher neighbour is the highest. */
function climb(solid: Polytope, { x, y, z }: Vector): number {
  const { vertices } = solid;
  const { neighbours } = adjacencyOf(solid);
  let best = 0;
  let most = vertices[0] * x + vertices[1] * y + vertices[2] * z;
  for (let from = -1; from !== best;) {
    from = best;
    const around = neighbours[from / 3];
    for (let i = 0; i < around.length; i++) {
      const at = around[i];
      const along = vertices[at] * x + vertices[at + 1] * y + vertices[at + 2] * z;
      if (along > most) {
        most = along;
        best = at;
      }
    }
  }
  return best;
}
