/** What kind of island is about to be solved. `effort.ts` spends work by this alone. */
import { Solver } from '../constraints/solver';
import { greater, lesser } from '../math/scalar';
import { vec3 } from '../math/vec3';

/** It is under way if it has at least this many bodies, and their mean velocity makes up this share of their squared speeds. */
const LEAST_STACK = 4;
const UNDER_WAY: f64 = 0.95;
/** Masses are unlike beyond the first ratio. Single precision spans the second, and masses within the third of 1 kg. */
const UNLIKE_RATIO: f64 = 30;
const SINGLE_RATIO: f64 = 3000;
const SINGLE_RANGE: f64 = 1e9;
/** A stack has at least this share of its contacts face on face. */
const FACE_SHARE: f64 = 0.75;

/** Speeds are root mean squares over the bodies, and are small if under `fallSpeed`. */
@unmanaged
export class Survey {
  /** In m/s: what a step of free fall would give. */
  fallSpeed: f64;
  /** In metres: the mean of the bodies' sizes. */
  size: f64;
  ballCount: i32;
  /** Whether its speed is small, or it is under way. */
  isCalm: bool;
  /** Whether it moves as one, and is calm only to an eye that moves with it. */
  isUnderWay: bool;
  /** Whether it is at rest on the ground, but most of it has borne no force yet, as when it has just been built. */
  isCold: bool;
  /** Whether the speed that turning gives its surfaces is not small. */
  isTurning: bool;
  /** Whether its bodies lie face on face on the ground and hardly turn, as in a stack that stands or lands. */
  isStack: bool;
  /** Of the heaviest to the lightest. */
  massRatio: f64;
  hasUnlikeMasses: bool;
  fitsSingle: bool;
  /** Whether load transfer has lately been of no use to it. */
  restsFromTransfer: bool;
}

/** Comes before each substep, once the contacts are listed. */
export function surveyIsland(solver: Solver): void {
  const survey = solver.survey;
  const bodies = solver.bodies;
  const velocity = vec3().clear();
  let lightest: f64 = 0;
  let heaviest = Infinity;
  let squaredSpeed: f64 = 0;
  let squaredTurning: f64 = 0;
  let squaredAcceleration: f64 = 0;
  let size: f64 = 0;
  let resting = 0;
  let supported = 0;
  let balls = 0;
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies.at(i);
    lightest = greater(lightest, body.inverseMass);
    if (body.inverseMass > 0) heaviest = lesser(heaviest, body.inverseMass);
    squaredSpeed += body.velocity.lengthSquared();
    squaredTurning += body.spin.lengthSquared() * body.size * body.size;
    squaredAcceleration += body.acceleration.lengthSquared();
    velocity.add(body.velocity);
    size += body.size;
    balls += i32(body.isBall);
    supported += i32(body.isSupported);
    resting |= body.transferRest;
  }
  const count = f64(bodies.length);
  const small = squaredAcceleration * solver.dt * solver.dt;
  const common = velocity.lengthSquared() / count;
  survey.fallSpeed = sqrt(small / count);
  survey.size = size / count;
  survey.ballCount = balls;
  survey.isUnderWay =
    bodies.length >= LEAST_STACK && common > UNDER_WAY * squaredSpeed && squaredSpeed - common <= small;
  survey.isCalm = squaredSpeed <= small || survey.isUnderWay;
  survey.isCold = squaredSpeed <= small && solver.isGrounded && 2 * supported < bodies.length;
  survey.isTurning = squaredTurning > small;
  survey.isStack = bodies.length > 1 && solver.isGrounded && !survey.isTurning && liesFaceOnFace(solver);
  survey.massRatio = lightest / heaviest;
  survey.hasUnlikeMasses = survey.massRatio > UNLIKE_RATIO;
  survey.fitsSingle = lightest < SINGLE_RATIO * heaviest && lightest < SINGLE_RANGE && heaviest > 1 / SINGLE_RANGE;
  survey.restsFromTransfer = resting !== 0;
}

function liesFaceOnFace(solver: Solver): bool {
  let faces = 0;
  for (let i = 0; i < solver.contactCount; i++) faces += i32(solver.contact(i).pointCount > 2);
  return f64(faces) >= FACE_SHARE * f64(solver.contactCount);
}
