/** Where units have been. A scenario is over in seconds, and its trails still tell which way each unit took. */
import type { Unit } from '../../../crowd/world/unit.js';
import { pathingCentre } from '../../../crowd/world/unit.js';
import type { GroundPoint } from './strategy-camera.js';

/** A larger crowd leaves none, as they would cover the ground. */
const MAX_UNITS = 128;
/** For each unit. The oldest go first. */
const MAX_CORNERS = 64;
/** In game units: how far a unit may stray from a straight line before its trail gets a corner. */
const STRAY = 3;

interface Trail {
  readonly corners: GroundPoint[];
  /** The first place after the last corner, which gives the line its direction, and the latest place. */
  through: GroundPoint | null;
  latest: GroundPoint;
}

function strays(from: GroundPoint, through: GroundPoint, latest: GroundPoint, to: GroundPoint): boolean {
  const [dx, dy] = [through.x - from.x, through.y - from.y];
  const aside = Math.abs(dx * (to.y - from.y) - dy * (to.x - from.x)) / Math.hypot(dx, dy);
  return aside > STRAY || dx * (to.x - latest.x) + dy * (to.y - latest.y) < 0;
}

export class Trails {
  #trails = new WeakMap<Unit, Trail>();

  /** Call once a tick. */
  extend(units: readonly Unit[]): void {
    if (units.length > MAX_UNITS) this.#trails = new WeakMap();
    else for (const unit of units) this.#follow(unit);
  }

  /** The corners of the pathing centre's way, oldest first. It runs straight from the last to the unit. */
  of(unit: Unit): readonly GroundPoint[] {
    return this.#trails.get(unit)?.corners ?? [];
  }

  #follow(unit: Unit): void {
    const at = pathingCentre(unit);
    const trail = this.#trails.get(unit) ?? { corners: [at], through: null, latest: at };
    this.#trails.set(unit, trail);
    const { corners, through, latest } = trail;
    if (at.x === latest.x && at.y === latest.y) return;
    if (through && strays(corners[corners.length - 1], through, latest, at)) {
      if (corners.push(latest) > MAX_CORNERS) corners.shift();
      trail.through = null;
    }
    trail.through ??= at;
    trail.latest = at;
  }
}
