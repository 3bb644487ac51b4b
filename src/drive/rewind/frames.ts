/** A drive at one moment, packed small. It holds what was seen, so showing it again needs no simulation. */
import { materialOf } from '../sandbox/sandbox.js';
import type { DriveSession, DriveState } from '../drive-session.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, BodyState, SavedBody, Snapshot, SolverName } from '../../physics/world.js';
import type { SavedVehicle } from '../vehicle.js';
import { pack, unpack } from './packed-numbers.js';
import type { Packed } from './packed-numbers.js';

/** Position, rotation, velocity and angular velocity. */
const ROW = 13;

/** Which bodies there are. Frames share one for as long as none comes or goes. */
interface Roster {
  /** `world.bodies`, which is a new list after any such change. */
  readonly list: readonly Body[];
  readonly bodies: readonly SavedBody[];
  readonly nextId: number;
  /** They come and go only with their bodies. */
  readonly joints: Pick<Snapshot, 'joints' | 'nextJointId'>;
  /** How many are not static. */
  readonly movers: number;
}

export interface RewindFrame {
  readonly solver: SolverName;
  readonly time: number;
  readonly gravity: Vec3;
  readonly drive: Omit<DriveState, 'world' | 'vehicles'>;
  readonly vehicles: readonly Packed<SavedVehicle>[];
  readonly roster: Roster;
  /** One for each body that is not static, in single precision, which is all that Havok has. */
  readonly rows: Float32Array;
}

/** `last` is an earlier frame of the same drive, with which this one shares what it can. */
export function captureFrame(drive: DriveSession, last: RewindFrame | null): RewindFrame {
  const { world } = drive;
  const roster = last?.roster.list === world.bodies ? last.roster : readRoster(drive, last?.roster);
  const rows = new Float32Array(roster.movers * ROW);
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
  const { vehicles: saved, track, steps, race, stats, tuning, sandbox } = drive.saveWithoutWorld();
  const vehicles = saved.map((vehicle, i) => pack(vehicle, last?.vehicles[i]));
  return { solver, time, gravity, drive: { track, steps, race, stats, tuning, sandbox }, vehicles, roster, rows };
}

export function unpackFrame(frame: RewindFrame): DriveState {
  const { solver, time, gravity, drive, roster, rows } = frame;
  const vehicles = frame.vehicles.map(unpack);
  let mover = 0;
  const bodies = roster.bodies.map((saved) => ({
    ...saved,
    ...(saved.definition.motion === 'static' ? null : readRow(rows, ROW * mover++)),
    // The roster may be older than a change of material.
    properties: { ...saved.properties, ...materialOf(saved.definition, vehicles, drive.sandbox.materials) },
  }));
  return {
    ...drive,
    vehicles,
    world: { solver, time, gravity, nextId: roster.nextId, bodies, ...roster.joints, memory: null },
  };
}

function readRow(rows: Float32Array, at: number): BodyState {
  return {
    position: vec3.read(rows, at),
    rotation: [rows[at + 3], rows[at + 4], rows[at + 5], rows[at + 6]],
    velocity: vec3.read(rows, at + 7),
    angularVelocity: vec3.read(rows, at + 10),
  };
}

function readRoster({ world }: DriveSession, last: Roster | undefined): Roster {
  const known = new Map(last?.bodies.map((saved) => [saved.definition, saved]));
  const { bodies, nextId, joints, nextJointId } = world.snapshot();
  return {
    list: world.bodies,
    bodies: bodies.map((saved) => known.get(saved.definition) ?? saved),
    nextId,
    joints: { joints, nextJointId },
    movers: bodies.filter(({ definition }) => definition.motion !== 'static').length,
  };
}
