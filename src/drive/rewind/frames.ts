/** A drive at one moment, packed small. It holds what was seen, so showing it again needs no simulation. */
import { materialOf } from '../sandbox/sandbox.js';
import type { DriveSession, DriveState } from '../drive-session.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, BodyState, SavedBody, SolverName } from '../../physics/world.js';
import { pack, unpack } from './packed-numbers.js';
import type { Packed } from './packed-numbers.js';

/** Position, rotation, velocity and angular velocity. */
const ROW = 13;

/** Which bodies there are. Stills share one for as long as none comes or goes. */
interface Cast {
  /** `world.bodies`, which is a new list after any such change. */
  readonly list: readonly Body[];
  readonly bodies: readonly SavedBody[];
  readonly nextId: number;
  /** How many are not static. */
  readonly movers: number;
}

export interface Still {
  readonly solver: SolverName;
  readonly time: number;
  readonly gravity: Vec3;
  readonly drive: Omit<DriveState, 'world' | 'vehicle'>;
  readonly vehicle: Packed<DriveState['vehicle']>;
  readonly cast: Cast;
  /** One for each body that is not static, in single precision, which is all that Havok has. */
  readonly rows: Float32Array;
}

/** `last` is an earlier still of the same drive, with which this one shares what it can. */
export function takeStill(drive: DriveSession, last: Still | null): Still {
  const { world } = drive;
  const cast = last?.cast.list === world.bodies ? last.cast : readCast(drive, last?.cast);
  const rows = new Float32Array(cast.movers * ROW);
  let at = 0;
  for (const body of world.bodies) {
    if (body.motion === 'static') continue;
    const { rotation } = body;
    vec3.write(rows, at, body.position);
    for (let i = 0; i < 4; i++) rows[at + 3 + i] = rotation[i];
    vec3.write(rows, at + 7, body.velocity);
    vec3.write(rows, at + 10, body.angularVelocity);
    at += ROW;
  }
  const { solver, time, gravity } = world;
  const { vehicle, ...rest } = drive.saveWithoutWorld();
  return { solver, time, gravity, drive: rest, vehicle: pack(vehicle, last?.vehicle), cast, rows };
}

export function unpackStill(still: Still): DriveState {
  const { solver, time, gravity, drive, cast, rows } = still;
  const vehicle = unpack(still.vehicle);
  let mover = 0;
  const bodies = cast.bodies.map((saved) => ({
    ...saved,
    ...(saved.definition.motion === 'static' ? null : readRow(rows, ROW * mover++)),
    // The cast may be older than a change of material.
    properties: { ...saved.properties, ...materialOf(saved.definition, vehicle, drive.sandbox.materials) },
  }));
  return { ...drive, vehicle, world: { solver, time, gravity, nextId: cast.nextId, bodies, memory: null } };
}

function readRow(rows: Float32Array, at: number): BodyState {
  return {
    position: vec3.read(rows, at),
    rotation: [rows[at + 3], rows[at + 4], rows[at + 5], rows[at + 6]],
    velocity: vec3.read(rows, at + 7),
    angularVelocity: vec3.read(rows, at + 10),
  };
}

function readCast({ world }: DriveSession, last: Cast | undefined): Cast {
  const known = new Map(last?.bodies.map((saved) => [saved.definition, saved]));
  const { bodies, nextId } = world.snapshot();
  return {
    list: world.bodies,
    bodies: bodies.map((saved) => known.get(saved.definition) ?? saved),
    nextId,
    movers: bodies.filter(({ definition }) => definition.motion !== 'static').length,
  };
}
