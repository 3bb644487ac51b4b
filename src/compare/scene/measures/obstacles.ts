/**
 * Queries against one body's shape, with nothing else in the way. Each shape that is asked about stands alone in a world
 * that never steps, so both solvers are measured by the same code.
 */
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body, Pose } from '../../../physics/body.js';
import { createWorld } from '../../../physics/create-world.js';
import type { Hit, World } from '../../../physics/world.js';
import { onceForEachSolid } from './body-geometry.js';
import type { BodyGeometry } from './body-geometry.js';
import type { Probe } from './probes.js';

/** As a `Hit`, in the obstacle's frame. */
export type Touch = Pick<Hit, 'distance' | 'point' | 'normal'>;

/** Shapes stand in a lattice with this many to a side, and this many metres apart beside what their sizes need. */
const [SIDE, SPACING] = [64, 1000];

/** Poses and vectors are in its own frame. */
export class Obstacle {
  private readonly origin: Vec3;

  constructor(
    private readonly world: World,
    private readonly body: Body,
  ) {
    this.origin = body.position;
  }

  nearest({ shape, layer, mask }: Probe, { position, rotation }: Pose, reach: number): Touch | null {
    return this.own(this.world.closestTo(shape, vec3.add(this.origin, position), rotation, reach, { layer, mask }));
  }

  sweep({ shape, layer, mask }: Probe, { position, rotation }: Pose, move: Vec3): Touch | null {
    const [from, length] = [vec3.add(this.origin, position), vec3.length(move)];
    return length > 0 ? this.own(this.world.sweep(shape, from, rotation, move, length, { layer, mask })) : null;
  }

  raycast({ layer, mask }: Probe, from: Vec3, direction: Vec3, reach: number): Touch | null {
    return this.own(this.world.raycast(vec3.add(this.origin, from), direction, reach, { layer, mask }));
  }

  private own(hit: Hit | null): Touch | null {
    if (hit?.body !== this.body) return null;
    return { distance: hit.distance, point: vec3.sub(hit.point, this.origin), normal: hit.normal };
  }
}

export class Obstacles {
  private count = 0;

  private constructor(
    private readonly world: World,
    private readonly spacing: number,
  ) {}

  static async create(geometry: readonly BodyGeometry[]): Promise<Obstacles> {
    const reach = geometry.reduce((most, { min, max }) => Math.max(most, vec3.length(min), vec3.length(max)), 0);
    return new Obstacles(await createWorld({ solver: 'custom' }), SPACING + 8 * reach);
  }

  readonly of = onceForEachSolid(({ shape, layer, mask, trigger }): Obstacle => {
    const place = this.count++;
    const cell: Vec3 = [place % SIDE, Math.floor(place / SIDE) % SIDE, Math.floor(place / SIDE / SIDE)];
    const position = vec3.scale(cell, this.spacing);
    return new Obstacle(this.world, this.world.addBody({ shape, layer, mask, trigger, position, motion: 'static' }));
  });

  dispose(): void {
    this.world.dispose();
  }
}
