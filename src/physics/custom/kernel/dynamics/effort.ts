/**
 * How much work an island is given. That depends on the island alone, so no other changes one bit of its result. Work is
 * counted in visits to a contact. Every island may spend a fixed amount, so a small one is solved to the last digits,
 * and a least amount for each contact, so that the time of a large one grows in proportion.
 */
import { Solver } from '../constraints/solver';
import { clamp, greater, lesser } from '../math/scalar';
import { vec3 } from '../math/vec3';

/** A joint costs about as much as this many contacts. */
const JOINT_COST = 3;
/** Joints alone are solved in one iteration. Each contact among them makes a substep dearer by this much. */
const CONTACT_SUBSTEP_COST: f64 = 20;

/** What an island may spend on substeps, in the cost of one, and the most that it may take: with joints, and without. */
const JOINTED_SUBSTEP_WORK: f64 = 4000;
const MOST_JOINTED_SUBSTEPS: f64 = 64;
const SUBSTEP_WORK: f64 = 24;
const MOST_SUBSTEPS: f64 = 16;
/** Likewise on impacts that are solved one by one. Balls alone may spend more, for the sake of a break. */
const EVENT_WORK: f64 = 64;
const BALL_EVENT_WORK: f64 = 2500;
const MOST_EVENTS: f64 = 96;
const LEAST_EVENTS: f64 = 4;

/** What an island may spend on the iterations of one solve, and the bounds on their number. One that is calm may spend more. */
const ITERATION_WORK: f64 = 32;
const JOINTED_ITERATION_WORK: f64 = 400;
const CALM_ITERATION_WORK: f64 = 2000;
/** One that has just been built has no forces to start from, and must find them before it has sagged. */
const COLD_ITERATION_WORK: f64 = 60000;
const LEAST_ITERATIONS: f64 = 4;
const NET_ITERATIONS: f64 = 12;
const NET_VELOCITY_ITERATIONS = 8;
const FEW_ITERATIONS = 8;
const MOST_ITERATIONS: f64 = 400;
/** An island is calm if its bodies' root mean square speed is less than what this many steps of free fall give. */
const CALM_STEPS: f64 = 1;

/** It is under way if it has at least this many bodies, and their mean velocity makes up this share of their squared speeds. */
const LEAST_STACK = 4;
const UNDER_WAY: f64 = 0.95;

/** From this many contacts on they are solved four at once, unless single precision could not span their masses. */
const WIDE_CONTACTS = 12;
const WIDE_MASS_RATIO: f64 = 3000;
const WIDE_MASS_RANGE: f64 = 1e9;
/** Likewise where bodies tumble over one another on the ground, which has no exact answer to lose. */
const WIDE_TUMBLING_CONTACTS = 4;
/** Joints are watched for divergence where one body is more than this many times as heavy as another. */
const SAFE_MASS_RATIO: f64 = 30;
/** Above this cost, joints get one step of Newton's method. */
const LARGE_COST: f64 = 300;
/** An island with contacts and more joints than this is a crowd. */
const CROWD_JOINTS = 24;
const NEWTON_ROUNDS = 8;
const NEWTON_ROUNDS_IN_CONTACT = 3;

/** In m/s: an iteration that changes speeds by less ends the solve. The second is for bodies of a metre, solved four at once. */
const SETTLED: f64 = 1e-7;
const SETTLED_WIDE: f64 = 3e-6;
/** Likewise where an island is not calm, as a share of the speed of a step's fall. */
const SETTLED_SHARE: f64 = 1e-3;
/** Likewise where it is calm. */
const CALM_SHARE: f64 = 2e-5;
/** In metres: the error that Newton's method may leave in the joints of an island with contacts. */
const SETTLED_JOINT: f64 = 2e-5;

/** @inline */
function costOf(solver: Solver): f64 {
  return f64(solver.contactCount + JOINT_COST * solver.jointCount);
}

/** Whether an island is so large that its small articulations are iterated. Its contacts have been listed. */
export function isCrowd(solver: Solver, jointCount: i32): bool {
  return solver.contactCount > 0 && jointCount > CROWD_JOINTS;
}

export function affordableSubsteps(solver: Solver): f64 {
  const jointedCost = costOf(solver) + CONTACT_SUBSTEP_COST * f64(solver.contactCount);
  if (solver.hasJoints) return floor(clamp(JOINTED_SUBSTEP_WORK / jointedCost, 1, MOST_JOINTED_SUBSTEPS));
  return floor(clamp(SUBSTEP_WORK / costOf(solver), 1, MOST_SUBSTEPS));
}

export function affordableEvents(solver: Solver): i32 {
  let work = BALL_EVENT_WORK;
  for (let i = 0; i < solver.bodies.length && work > EVENT_WORK; i++)
    if (!solver.bodies.at(i).isBall) work = EVENT_WORK;
  const events = lesser(work / costOf(solver), MOST_EVENTS);
  return events < LEAST_EVENTS ? 0 : i32(events);
}

function liesFaceOnFace(solver: Solver): bool {
  let faces = 0;
  for (let i = 0; i < solver.contactCount; i++) faces += i32(solver.contact(i).pointCount > 2);
  return 4 * faces >= 3 * solver.contactCount;
}

/** Comes before each substep. */
export function planEffort(solver: Solver): void {
  const bodies = solver.bodies;
  let lightest: f64 = 0;
  let heaviest = Infinity;
  let squaredSpeed: f64 = 0;
  let squaredTurning: f64 = 0;
  let squaredAcceleration: f64 = 0;
  const velocity = vec3().clear();
  let size: f64 = 0;
  let rest = 0;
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
    balls |= i32(body.isBall);
    supported += i32(body.isSupported);
    rest = max(rest, body.transferRest);
  }
  solver.hasBalls = balls !== 0;
  const count = f64(bodies.length);
  const cost = costOf(solver);
  const factored = solver.articulations.joints.length;
  const bundled = solver.articulations.bundled.length;
  const fall = CALM_STEPS * solver.dt;
  const calm = squaredAcceleration * fall * fall;
  solver.fallSpeed = solver.dt * sqrt(squaredAcceleration / count);
  // Their speed about their mean is what tells of a stack that rides on something.
  const common = velocity.lengthSquared() / count;
  solver.isUnderWay =
    bodies.length >= LEAST_STACK && common > UNDER_WAY * squaredSpeed && squaredSpeed - common <= calm;
  const isCalm = (solver.isCalm = squaredSpeed <= calm || solver.isUnderWay);
  const fitsSingle =
    lightest < WIDE_MASS_RATIO * heaviest && lightest < WIDE_MASS_RANGE && heaviest > 1 / WIDE_MASS_RANGE;
  const isTumbling = !isCalm && solver.isGrounded && !solver.hasBalls && bodies.length > 2;
  solver.isWide =
    solver.contactCount + bundled >= (isTumbling ? WIDE_TUMBLING_CONTACTS : WIDE_CONTACTS) &&
    fitsSingle &&
    (factored === 0 || cost > LARGE_COST);
  const isUnlike = lightest > SAFE_MASS_RATIO * heaviest;
  solver.isStack = bodies.length > 1 && solver.isGrounded && squaredTurning <= calm && liesFaceOnFace(solver);
  const isLaden = solver.isStack || (isUnlike && solver.isGrounded && !solver.hasJoints);
  solver.transfersLoads = (isLaden || (isCalm && solver.h > 0)) && rest === 0 && bodies.length > 1;

  solver.tolerance = solver.isWide ? SETTLED_WIDE * lesser(1, size / count) : SETTLED;
  // A ball's contacts settle in a few iterations, and so does a single one of a body that is not toppling.
  const isToppling = solver.isGrounded && solver.h > 0 && squaredTurning > calm;
  const isRough = solver.hasJoints
    ? solver.contactCount > 0
    : (solver.contactCount > 1 || isToppling) && !bodies.at(0).isBall && !(isCalm && solver.isWide);
  if (isRough) solver.tolerance += (isCalm ? CALM_SHARE : SETTLED_SHARE) * solver.fallSpeed;
  const isHard = isCalm || isLaden || isUnlike || !fitsSingle || (!solver.isWide && bodies.at(0).isBall);
  const isCold = squaredSpeed <= calm && solver.isGrounded && 2 * supported < bodies.length;
  const work = isCold
    ? COLD_ITERATION_WORK
    : isHard
      ? CALM_ITERATION_WORK
      : solver.hasJoints
        ? factored > 0
          ? JOINTED_ITERATION_WORK
          : CALM_ITERATION_WORK
        : ITERATION_WORK;
  solver.limit = i32(
    clamp(work / cost, solver.articulations.hasNet ? NET_ITERATIONS : LEAST_ITERATIONS, MOST_ITERATIONS),
  );
  solver.isAgitated = !isCalm && solver.limit <= FEW_ITERATIONS;
  solver.velocityLimit = solver.isAgitated && solver.h > 0 && !solver.hasJoints ? solver.limit - 1 : solver.limit;
  if (solver.limit === i32(NET_ITERATIONS) && solver.articulations.hasNet)
    solver.velocityLimit = NET_VELOCITY_ITERATIONS;
  solver.mayDiverge = solver.hasJoints && isUnlike;
  solver.newtonRounds = cost > LARGE_COST ? 1 : solver.contactCount > 0 ? NEWTON_ROUNDS_IN_CONTACT : NEWTON_ROUNDS;
  solver.newtonTolerance = solver.contactCount > 0 ? SETTLED_JOINT / solver.h : solver.tolerance;
}
