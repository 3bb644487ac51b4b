/** One board on a library user's track: its laps, its boost pads, and its way back when it is lost. */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Station, Track } from '../../track/track.js';
import type { Placement } from '../../vehicles/board/respawn.js';
import type { AnyBoard } from '../autopilot/road-place.js';
import { boostStep, NO_BOOST } from '../boost.js';
import { checkOnRoute, countLap, movedTo, NEW_LAP_COUNTER, STRAY_SEARCH_INTERVAL } from '../laps/lap-counter.js';
import { findOnRoute, findRestart, isWrongWay } from '../laps/route-progress.js';
import { freePlace } from '../race/grid.js';
import { advanceProgress, isStalled, NEW_RACE_PROGRESS, restartProgress } from '../race/race-progress.js';
import type { Standing } from '../race/standings.js';
import { allowCorners, frameOf } from '../vehicle.js';

/** Times are in seconds, and distances in metres. */
export interface Racer<Board> {
  readonly board: Board;
  readonly name: string;
  /** From 1. */
  readonly place: number;
  /** How long ago the leader was where this one is now. Past the finish, how much later it finished. */
  readonly gap: number;
  /** Finished laps. */
  readonly laps: number;
  readonly lapTimes: readonly number[];
  /** On this lap so far. */
  readonly lapTime: number;
  /** Along the route on this lap; negative behind the line. */
  readonly distance: number;
  readonly wrongWay: boolean;
  /** From the start until it had driven the race's laps, or null until then. */
  readonly finishTime: number | null;
}

/** What a racer needs to know of the track that it is on. */
export interface RacerHost {
  readonly track: Track;
  /** Null where there is no race, and laps are only counted. */
  readonly laps: number | null;
  readonly time: number;
  readonly boards: readonly AnyBoard[];
}

export function placementAbove({ position, forward, up }: Station, height: number): Placement {
  return { position: vec3.addScaled(position, up, height), rotation: quat.facing(forward, up) };
}

export class TrackRacer<Board> implements Racer<Board> {
  progress = NEW_RACE_PROGRESS;
  standing: Pick<Standing, 'place' | 'gap'> = { place: 1, gap: 0 };
  /** An autopilot has driven it since the last update. */
  piloted = false;
  private lap = NEW_LAP_COUNTER;
  private boost = NO_BOOST;
  private sinceSearch = 0;

  constructor(
    private readonly host: RacerHost,
    readonly board: Board,
    readonly controller: AnyBoard,
    public name: string,
  ) {
    this.begin();
    allowCorners(controller, host.track);
    controller.findRespawn = () => this.findRespawn();
  }

  get place(): number {
    return this.standing.place;
  }
  get gap(): number {
    return this.standing.gap;
  }
  get laps(): number {
    return this.lap.times.length;
  }
  get lapTimes(): readonly number[] {
    return this.lap.times;
  }
  get lapTime(): number {
    return this.lap.elapsed;
  }
  get distance(): number {
    return this.lap.distance;
  }
  get wrongWay(): boolean {
    return this.controller.attached && isWrongWay(this.host.track.route, frameOf(this.controller.body), this.distance);
  }
  get finishTime(): number | null {
    return this.progress.finishTime;
  }

  /** Counts from nothing, wherever the board now is. */
  begin(): void {
    const distance = findOnRoute(this.host.track.route, frameOf(this.controller.body));
    this.lap = movedTo(NEW_LAP_COUNTER, distance);
    this.progress = { ...NEW_RACE_PROGRESS, covered: distance };
    this.boost = NO_BOOST;
  }

  /** Call after each step. */
  update(dt: number): void {
    const { track, laps, time } = this.host;
    const { controller } = this;
    const { body, tuning, attached, airTime, rideHeight } = controller;
    const frame = frameOf(body);
    const vehicle = {
      kind: 'board',
      body,
      frame: () => frame,
      height: () => rideHeight,
      airTime: () => airTime,
    } as const;
    this.boost = boostStep(this.boost, track.boostPads, vehicle, tuning, dt);

    const lap = countLap(this.lap, track.route, frame, !attached, dt);
    this.sinceSearch += dt;
    const search = attached && this.sinceSearch >= STRAY_SEARCH_INTERVAL;
    if (search) this.sinceSearch = 0;
    const checked = search ? checkOnRoute(lap, track.route, frame) : lap;
    this.lap = laps === null ? checked : lap;
    const trying = this.piloted && controller.controls.throttle > 0;
    const step = { length: track.route.length, laps: laps ?? Infinity, time, dt, trying };
    this.progress = advanceProgress(this.progress, this.lap, step);
    this.piloted = false;
    if (this.lap !== checked || isStalled(this.progress)) controller.respawn();
  }

  private findRespawn(): Placement {
    const { track, boards } = this.host;
    const others = boards.filter((board) => board !== this.controller).map(({ body }) => body.position);
    const place = freePlace(track.route, findRestart(track.route, this.lap.safeDistance, false), others);
    this.lap = movedTo(this.lap, place.distance);
    this.progress = restartProgress(this.progress);
    return placementAbove(place, this.controller.tuning.rideHeight);
  }
}
