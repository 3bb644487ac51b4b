/** A vehicle and its instruments at each step, as one row of whole numbers. */
import { blendFrames, frameRotation } from '../../camera/view-frame.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import type { Pose } from '../../core/math/pose.js';
import { DRIVE_STEP } from '../drive-session.js';
import type { DriveSession, VehicleKind } from '../drive-session.js';
import type { RiderReadings } from '../rider-readings.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { SolverName } from '../../physics/world.js';
import { PER_METRE, readRotation, readVector, whole, writeRotation, writeVector } from './pose-columns.js';
import type { Rows } from './rows.js';

/** Columns. `PRESENT` is 0 in a row for a twin that is not there. `FACING` is the ball's steered frame. */
const [PRESENT, HAVOK, BALL, TELEPORTS, POSITION, ROTATION, FACING, VELOCITY] = [0, 1, 2, 3, 4, 7, 11, 15];
const [AIRBORNE, HEIGHT, LAPS, LAP_STEPS, LAP_DISTANCE] = [18, 19, 20, 21, 22];
export const VEHICLE_WIDTH = 23;
/** Instruments show no more than centimetres, and velocity only moves the camera and the speedometer. */
const [PER_HEIGHT, PER_SPEED, PER_DISTANCE] = [100, 10, 1];

export interface RecordedVehicle extends Pose {
  readonly solver: SolverName;
  readonly kind: VehicleKind;
  /** Changes when the vehicle is put somewhere else. */
  readonly teleports: number;
  readonly frame: ViewFrame;
  readonly airborne: boolean;
  readonly rideHeight: number;
  readonly laps: number;
  readonly lapTime: number;
  readonly lapDistance: number;
}

const scratchRow = new Int32Array(VEHICLE_WIDTH);

/** `rider` is one of the session's, and by default its first. */
export function pushVehicle(rows: Rows, session: DriveSession | null, rider: RiderReadings | null = session): void {
  const row = scratchRow.fill(0);
  if (session && rider) {
    if (rows.length > 0) for (let i = 0; i < VEHICLE_WIDTH; i++) row[i] = rows.at(rows.length - 1, i);
    const { frame, body } = rider;
    row[PRESENT] = 1;
    row[HAVOK] = Number(session.solver === 'havok');
    row[BALL] = Number(rider.vehicle === 'ball');
    row[TELEPORTS] = rider.teleports;
    writeVector(row, POSITION, frame.position, PER_METRE);
    writeRotation(row, ROTATION, body.rotation);
    if (row[BALL]) writeRotation(row, FACING, frameRotation(frame));
    writeVector(row, VELOCITY, frame.velocity, PER_SPEED);
    row[AIRBORNE] = Number(rider.airborne);
    row[HEIGHT] = whole(rider.rideHeight, PER_HEIGHT);
    row[LAPS] = rider.laps;
    row[LAP_STEPS] = whole(rider.lapTime, 1 / DRIVE_STEP);
    row[LAP_DISTANCE] = whole(rider.lapDistance, PER_DISTANCE);
  }
  rows.push(row);
}

export function isPresent(rows: Rows, step: number): boolean {
  return step < rows.length && rows.at(step, PRESENT) !== 0;
}

function readVehicle(row: Int32Array): RecordedVehicle {
  const position = readVector(row, POSITION, PER_METRE);
  const facing = readRotation(row, row[BALL] ? FACING : ROTATION);
  const velocity = readVector(row, VELOCITY, PER_SPEED);
  return {
    solver: row[HAVOK] ? 'havok' : 'custom',
    kind: row[BALL] ? 'ball' : 'board',
    teleports: row[TELEPORTS],
    position,
    rotation: readRotation(row, ROTATION),
    frame: { position, forward: quat.rotate(facing, vec3.Z), up: quat.rotate(facing, vec3.Y), velocity },
    airborne: row[AIRBORNE] !== 0,
    rideHeight: row[HEIGHT] / PER_HEIGHT,
    laps: row[LAPS],
    lapTime: row[LAP_STEPS] * DRIVE_STEP,
    lapDistance: row[LAP_DISTANCE] / PER_DISTANCE,
  };
}

function readBetween(rows: Rows, step: number): RecordedVehicle {
  const [first, last] = [Math.floor(step), Math.ceil(step)];
  const after = readVehicle(rows.row(last));
  if (first === last || !isPresent(rows, first)) return after;
  const before = readVehicle(rows.row(first));
  if (before.teleports !== after.teleports || before.kind !== after.kind || before.solver !== after.solver)
    return after;
  const frame = blendFrames(before.frame, after.frame, step - first);
  const rotation = quat.slerp(before.rotation, after.rotation, step - first);
  return { ...after, frame, position: frame.position, rotation };
}

/** `step` may lie between two steps. Null if the vehicle was not there. */
export function vehicleAt(rows: Rows, step: number): RecordedVehicle | null {
  return isPresent(rows, Math.ceil(step)) ? readBetween(rows, step) : null;
}

/** A row for a place between two rows: its motion is blended, and its instruments are those of the earlier. */
export function rowBetween(rows: Rows, index: number): Int32Array {
  const [row, next] = [rows.row(Math.floor(index)).slice(), rows.row(Math.ceil(index))];
  if (row[TELEPORTS] !== next[TELEPORTS]) return row;
  for (let i = POSITION; i < AIRBORNE; i++) row[i] += Math.round((next[i] - row[i]) * (index % 1));
  return row;
}

/** The leader is there at every step of a recording. */
export function leaderAt({ leader }: { readonly leader: Rows }, step: number): RecordedVehicle {
  return readBetween(leader, step);
}

/** Of the last time that the count of laps came to `laps`, as a reset starts it again. Infinity if it never does. */
export function firstRowWithLaps(rows: Rows, laps: number): number {
  let row = rows.length;
  while (row > 0 && rows.at(row - 1, LAPS) >= laps) row--;
  return row < rows.length ? row : Infinity;
}

/** The steps at which the vehicle passes to another solver. */
export function solverChanges(rows: Rows): { step: number; solver: SolverName }[] {
  const changes = [];
  for (let step = 1; step < rows.length; step++) {
    if (rows.at(step, HAVOK) !== rows.at(step - 1, HAVOK))
      changes.push({ step, solver: readVehicle(rows.row(step)).solver });
  }
  return changes;
}
