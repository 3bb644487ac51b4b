/** Steps a run on one track, and notes each number that is not finite and each body that goes through the track. */
import type { DriveRun } from '../../src/drive/run/drive-run.js';
import type { BoardInput } from '../../src/vehicles/board-input.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import { Crossings } from './crossings.js';

/** In metres: the route counts as reached in pieces of this length. */
const PIECE = 20;

export class RideWatch {
  readonly notFinite: string[] = [];
  readonly through: string[] = [];
  /** In m/s. */
  topSpeed = 0;
  private readonly crossings: Crossings;
  private readonly pieces: boolean[];

  constructor(private readonly run: DriveRun) {
    const { surfaces, route } = run.leader.track;
    this.crossings = new Crossings(surfaces);
    this.pieces = new Array<boolean>(Math.ceil(route.length / PIECE)).fill(false);
  }

  /** The share of the route that the vehicle has come to. */
  get reached(): number {
    return this.pieces.filter(Boolean).length / this.pieces.length;
  }

  step(input: BoardInput): void {
    const { run, pieces } = this;
    const { leader } = run;
    const { teleports } = leader;
    const moving = leader.world.bodies.filter(({ motion }) => motion === 'dynamic');
    const starts = moving.map(({ position }) => position);
    run.step(input);
    moving.forEach((body, i) => {
      const { name, position, rotation, velocity, angularVelocity } = body;
      if (![position, rotation, velocity, angularVelocity].every(isFinite)) {
        this.notFinite.push(`step ${run.steps}: the state of "${name}" is not finite`);
        return;
      }
      if (body === leader.body && leader.teleports !== teleports) return;
      if (position.every((value, axis) => value === starts[i][axis])) return;
      const point = this.crossings.between(starts[i], position);
      if (point) this.through.push(`step ${run.steps}: "${name}" went through the track at ${format(point)}`);
    });
    const { frame, rideHeight, lapDistance, speed } = leader;
    if (![frame.forward, frame.up, [rideHeight, lapDistance]].every(isFinite)) {
      this.notFinite.push(`step ${run.steps}: a reading of the drive is not finite`);
      return;
    }
    this.topSpeed = Math.max(this.topSpeed, speed);
    const laps = lapDistance / leader.track.route.length;
    pieces[Math.floor((laps - Math.floor(laps)) * pieces.length) % pieces.length] = true;
  }
}

function isFinite(values: readonly number[]): boolean {
  return values.every(Number.isFinite);
}

function format(point: Vec3): string {
  return point.map((value) => value.toFixed(2)).join(', ');
}
