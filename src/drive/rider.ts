/** One vehicle of a session, and what has been counted for it. Only the session changes it. */
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { World } from '../physics/world.js';
import type { Route, Track } from '../track/track.js';
import type { Controls } from '../vehicles/board-input.js';
import type { Tuning } from '../vehicles/board/tuning.js';
import { boostStep, NO_BOOST } from './boost.js';
import { NEW_STATS } from './drive-state.js';
import type { RespawnCause, RiderStats } from './drive-state.js';
import { DRIVE_STEP } from './drive-step.js';
import { movedTo } from './laps/lap-counter.js';
import { findRestart } from './laps/route-progress.js';
import { freePlace } from './race/grid.js';
import { restartProgress } from './race/race-progress.js';
import { RiderReadings } from './rider-readings.js';
import { addVehicle, allowCorners, moveVehicle, restingFrame, restingHeight } from './vehicle.js';
import type { Vehicle, VehicleKind } from './vehicle.js';

export class Rider extends RiderReadings {
  stats: RiderStats = NEW_STATS;
  teleports = 0;

  constructor(public controller: Vehicle) {
    super();
  }

  /** Call once before each step of the world. */
  drive(controls: Controls, track: Track, tuning: Tuning): void {
    if (this.board) allowCorners(this.board, track);
    this.controller.update(controls, DRIVE_STEP);
    const boost = boostStep(this.stats.boost, track.boostPads, this.controller, tuning, DRIVE_STEP);
    if (boost !== this.stats.boost) this.stats = { ...this.stats, boost };
  }

  /** Call once after it, with what the session has counted. */
  count(world: World, { lap, progress }: Pick<RiderStats, 'lap' | 'progress'>): void {
    const { stats } = this;
    const touching = this.board !== null && this.touchesTrack(world);
    const invertedSteps = stats.invertedSteps + Number(this.frame.up[1] < 0);
    const hullContacts = stats.hullContacts + Number(touching && !stats.touching);
    const { respawns, lastRespawn } = stats;
    this.stats = { invertedSteps, hullContacts, touching, respawns, lastRespawn, lap, boost: stats.boost, progress };
  }

  /** Puts the vehicle back on the route, at rest, a little before where it last touched a surface and clear of `others`. */
  respawn(world: World, route: Route, tuning: Tuning, others: readonly Vec3[], cause: RespawnCause): void {
    const { stats, vehicle } = this;
    const place = freePlace(route, findRestart(route, stats.lap.safeDistance, vehicle === 'ball'), others);
    this.controller = moveVehicle(world, this.controller, restingFrame(vehicle, tuning, place), tuning);
    this.stats = {
      ...stats,
      respawns: stats.respawns + 1,
      lastRespawn: cause,
      lap: movedTo(stats.lap, place.distance),
      boost: { ...NO_BOOST, count: stats.boost.count },
      progress: restartProgress(stats.progress),
    };
    this.teleports++;
  }

  /** Keeps its place on the surface and its velocity. */
  switchVehicle(world: World, kind: VehicleKind, tuning: Tuning): void {
    const { frame, body } = this;
    const height = restingHeight(kind, tuning);
    const reach = height + restingHeight(this.vehicle, tuning);
    const below = world.raycast(frame.position, vec3.negate(frame.up), reach, { ignore: body });
    const position = below ? vec3.addScaled(below.point, below.normal, height) : frame.position;
    world.removeBody(body);
    this.controller = addVehicle(world, kind, { ...frame, position }, tuning);
  }

  private touchesTrack(world: World): boolean {
    const contacts = world.contacts(this.body);
    return contacts.some(({ a, b, trigger }) => !trigger && (a.motion !== 'dynamic' || b.motion !== 'dynamic'));
  }
}
