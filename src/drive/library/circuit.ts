/** The boards on a library user's track, on any engine: their grid, laps and standings. */
import { checkKeys, checkPositive, checkWholeNumber, refuse } from '../../core/checks.js';
import type { Route, Track } from '../../track/track.js';
import type { Placement } from '../../vehicles/board/respawn.js';
import { DEFAULT_TUNING } from '../../vehicles/board/tuning.js';
import type { AnyBoard } from '../autopilot/road-place.js';
import { gridPlace } from '../race/grid.js';
import { rank } from '../race/standings.js';
import { placementAbove, TrackRacer } from './racer.js';
import type { Racer, RacerHost } from './racer.js';

export interface TrackOptions {
  /** Makes it a race of this many laps, in which a board that leaves the route is put back. */
  readonly laps?: number;
}

/** What both entries' tracks have. `Place` is the options that put a new board somewhere. */
export interface RaceTrack<Board, Place> {
  /** For `createAutopilot`. */
  readonly route: Route;
  /** Seconds since it was made or restarted. */
  readonly time: number;
  /** The leader first. */
  readonly standings: readonly Racer<Board>[];
  /** Where a board starts. `slot` counts from 0 at the front. */
  grid(slot?: number): Place;
  /** From now on it counts the board's laps, fires the boost pads under it, and is its `findRespawn`. */
  add(board: Board, name?: string): Racer<Board>;
  remove(board: Board): void;
  /** Puts the boards on the grid in the order that they were added, and starts the clock and the laps again. */
  restart(): void;
  /** Call after each step, with its seconds. */
  update(dt: number): void;
  /** Takes away the track's bodies, and leaves the boards. */
  dispose(): void;
}

/** How an entry's boards are reached. */
export interface BoardAccess<Board> {
  /** Refuses what is not a board. */
  controllerOf(board: Board): AnyBoard;
  isGone(board: Board): boolean;
}

/** Sends the moving props on their way for a step of `dt` from `time`. */
type PropMover = (time: number, dt: number) => void;

const [MAX_LAPS, MAX_SLOT] = [1000, 99];

const circuits = new WeakMap<object, Circuit<unknown>>();

/** The circuit whose route this is. */
export function circuitOf<Board>(route: object): Circuit<Board> | undefined {
  return circuits.get(route) as Circuit<Board> | undefined;
}

export class Circuit<Board> implements RacerHost {
  readonly laps: number | null;
  time = 0;
  /** In the order that they were added. */
  private entries: TrackRacer<Board>[] = [];

  /** `key` is what autopilots are given for it, which by default is its route. */
  constructor(
    readonly track: Track,
    private readonly access: BoardAccess<Board>,
    options: TrackOptions,
    key: object = track.route,
  ) {
    checkKeys('the options of a track', options, ['laps']);
    this.laps = options.laps === undefined ? null : checkWholeNumber('laps', options.laps, 1, MAX_LAPS);
    circuits.set(key, this);
  }

  /** A board that its owner has taken away drops out. */
  get racers(): readonly TrackRacer<Board>[] {
    return (this.entries = this.entries.filter(({ board }) => !this.access.isGone(board)));
  }
  get boards(): AnyBoard[] {
    return this.racers.map(({ controller }) => controller);
  }

  /** Adds to `grid` and `dispose`, which each entry makes in its own terms, all that the entries share. */
  expose<Place>(own: Pick<RaceTrack<Board, Place>, 'grid' | 'dispose'>, moveProps: PropMover): RaceTrack<Board, Place> {
    // The props keep their rhythm through a restart.
    let age = 0;
    const standings = (): Racer<Board>[] => this.racers.toSorted((a, b) => a.place - b.place);
    const time = (): number => this.time;
    return {
      ...own,
      route: this.track.route,
      get time() {
        return time();
      },
      get standings() {
        return standings();
      },
      add: (board, name) => this.add(board, name),
      remove: (board) => this.remove(board),
      restart: () => this.restart(),
      update: (dt) => {
        this.update(dt);
        moveProps((age += dt), dt);
      },
    };
  }

  grid(slot = 0, rideHeight = DEFAULT_TUNING.rideHeight): Placement {
    return placementAbove(gridPlace(this.track.route, checkWholeNumber('slot', slot, 0, MAX_SLOT)), rideHeight);
  }

  add(board: Board, name?: string): TrackRacer<Board> {
    const controller = this.access.controllerOf(board);
    if (name !== undefined && typeof name !== 'string') refuse('name', 'a string', name);
    const known = this.entries.find((racer) => racer.board === board);
    const racer = known ?? new TrackRacer(this, board, controller, `Board ${this.entries.length + 1}`);
    racer.name = name ?? racer.name;
    if (!known) this.entries.push(racer);
    this.rank();
    return racer;
  }

  private update(dt: number): void {
    this.time += checkPositive('dt', dt);
    for (const racer of this.racers) racer.update(dt);
    this.rank();
  }

  private remove(board: Board): void {
    this.access.controllerOf(board).findRespawn = (lastSafe) => lastSafe;
    this.entries = this.entries.filter((racer) => racer.board !== board);
    this.rank();
  }

  private restart(): void {
    this.time = 0;
    this.racers.forEach((racer, slot) => {
      const { position, rotation } = this.grid(slot, racer.controller.tuning.rideHeight);
      racer.controller.respawn(position, rotation);
      racer.begin();
    });
    this.rank();
  }

  private rank(): void {
    const { racers } = this;
    const progress = racers.map((racer) => racer.progress);
    for (const standing of rank(progress, this.time)) racers[standing.rider].standing = standing;
  }
}
