/** The cloth of a drive: flags along the edges of the road past the start gate, and a ribbon behind the vehicle. */
import { DRIVE_STEP } from '../../drive/drive-session.js';
import type { DriveSession } from '../../drive/drive-session.js';
import { HULL_SIZE } from '../../vehicles/board/hull.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Route } from '../../track/track.js';
import type { Rgb } from '../render/palette.js';
import type { Shading } from '../render/shading.js';
import { FlagsView } from './flags-view.js';
import type { FlagSite } from './flags-view.js';
import { RibbonView } from './ribbon-view.js';

/** In metres past the start line: a pair of flags stands at each. */
const FLAG_DISTANCES = [8, 16, 24];
/** In metres. */
const FLAG = { width: 2.4, height: 4 } as const;
const RIBBON = { length: 2.2, width: 0.22 } as const;
/** In metres: how far from where a station expects the road's edge a vertex of it may be. */
const EDGE_SLACK = 2.5;
/** In m/s: across the road, and against the way it is driven. */
const WIND = { across: 9, against: 3 } as const;

export class DriveCloth {
  readonly #flags: FlagsView;
  readonly #ribbon: RibbonView;

  /** `edges` are points on the edges of the track's roads. */
  constructor(
    private readonly shading: Shading,
    private readonly session: DriveSession,
    edges: readonly Vec3[],
  ) {
    const { route } = session.track;
    const ahead = vec3.normalize(vec3.reject(route.at(0).forward, vec3.Y), vec3.Z);
    const wind = vec3.addScaled(vec3.scale(vec3.cross(ahead, vec3.Y), WIND.across), ahead, -WIND.against);
    this.#flags = new FlagsView(shading, startFlags(route, edges), { wind, width: FLAG.width });
    this.#ribbon = new RibbonView(shading, RIBBON);
  }

  step(): void {
    const { frame, body, airborne, rideHeight } = this.session;
    const radius = body.shape.type === 'sphere' ? body.shape.radius : HULL_SIZE[2] / 2;
    const tow = { ...frame, radius, ground: airborne ? null : rideHeight };
    this.#flags.step(DRIVE_STEP, tow);
    this.#ribbon.step(DRIVE_STEP, tow);
  }

  draw(blend: number, color: Rgb): void {
    const eye = this.shading.scene.activeCamera?.position.asArray() ?? this.session.body.position;
    this.#flags.draw(blend, eye);
    this.#ribbon.draw(blend, color);
  }

  reset(): void {
    this.#flags.reset();
    this.#ribbon.reset();
  }

  dispose(): void {
    this.#flags.dispose();
    this.#ribbon.dispose();
  }
}

/** A tube, a room and open ground have no edge, and so no flags. */
function startFlags(route: Route, edges: readonly Vec3[]): FlagSite[] {
  return FLAG_DISTANCES.flatMap((distance) => {
    const { position, forward, up, halfWidth } = route.at(distance);
    const along = (point: Vec3): number => Math.abs(vec3.dot(vec3.sub(point, position), forward));
    const abreast = edges
      .filter((point) => vec3.distance(point, position) < halfWidth + EDGE_SLACK && along(point) < EDGE_SLACK)
      .sort((a, b) => along(a) - along(b));
    return [-1, 1].flatMap((side) => {
      const foot = abreast.find((point) => side * vec3.dot(vec3.sub(point, position), vec3.cross(forward, up)) > 0);
      return foot ? [{ foot, up, height: FLAG.height }] : [];
    });
  });
}
