/**
 * How much work an island is given. That depends on the island alone, so no other changes one bit of its result. Work is
 * counted in visits to a contact. Every island may spend a fixed amount, so a small one is solved to the last digits,
 * and a least amount for each contact, so that the time of a large one grows in proportion.
 */
import { Solver } from '../constraints/solver';
import { clamp, lesser } from '../math/scalar';

/** A joint costs about as much as this many contacts. */
const JOINT_COST = 3;
/** Joints alone are solved in one iteration. Each contact among them makes a substep dearer by this much. */
const CONTACT_SUBSTEP_COST: f64 = 20;
/** Likewise each unit of the fill, which only a tangle of loops has much of. */
const FILL_COST: f64 = 0.2;

/** What an island may spend on substeps, in the cost of one, and the most that it may take: with joints, and without. */
const JOINTED_SUBSTEP_WORK: f64 = 4000;
const MOST_JOINTED_SUBSTEPS: f64 = 64;
const SUBSTEP_WORK: f64 = 24;
const MOST_SUBSTEPS: f64 = 16;
/**
 * Likewise on impacts that are solved one by one. Bodies that tumble over one another have no exact answer to lose, and
 * spend less. Balls alone may spend more, for the sake of a break.
 */
const EVENT_WORK: f64 = 64;
const TUMBLING_EVENT_WORK: f64 = 8;
const BALL_EVENT_WORK: f64 = 2500;
const MOST_EVENTS: f64 = 96;
const LEAST_EVENTS: f64 = 4;

/** What an island may spend on the iterations of one solve, and the bounds on their number. One that must hold a load may spend more. */
const ITERATION_WORK: f64 = 32;
const JOINTED_ITERATION_WORK: f64 = 400;
const HOLDING_ITERATION_WORK: f64 = 2000;
/** One that has just been built has no forces to start from, and must find them before it has sagged. */
const COLD_ITERATION_WORK: f64 = 60000;
const LEAST_ITERATIONS: f64 = 4;
const NET_ITERATIONS: f64 = 12;
const NET_VELOCITY_ITERATIONS = 8;
/** Conjugate gradients need iterations in proportion to the root of the ratio of masses. A vast island gets the second at most. */
const UNLIKE_ITERATIONS: f64 = 1.6;
const MOST_UNLIKE_ITERATIONS: f64 = 24;
const FEW_ITERATIONS = 8;
const MOST_ITERATIONS: f64 = 400;

/** From this many contacts on they are solved four at once, unless single precision could not span their masses. */
const WIDE_CONTACTS = 12;
/** Likewise where bodies tumble over one another on the ground, which has no exact answer to lose. */
const WIDE_TUMBLING_CONTACTS = 4;
/** Above this cost, joints get one step of Newton's method. */
const LARGE_COST: f64 = 300;
/** An island with contacts and more joints than this is a crowd. */
const CROWD_JOINTS = 16;
const NEWTON_ROUNDS = 8;
const NEWTON_ROUNDS_IN_CONTACT = 3;

/** In m/s: an iteration that changes speeds by less ends the solve. The second is for bodies of a metre, solved four at once. */
const SETTLED: f64 = 1e-7;
const SETTLED_WIDE: f64 = 3e-6;
/** Likewise where an island is not calm, and where its bodies topple, as a share of the speed of a step's fall. */
const SETTLED_SHARE: f64 = 1e-3;
const TOPPLING_SHARE: f64 = 1.5e-2;
/** Likewise where it is calm: in a stack, where errors add up, and for a lone body or a mechanism. */
const CALM_SHARE: f64 = 2e-5;
const LIGHT_CALM_SHARE: f64 = 3e-4;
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
  const jointedCost =
    costOf(solver) + CONTACT_SUBSTEP_COST * f64(solver.contactCount) + FILL_COST * f64(solver.articulations.fill);
  if (solver.hasJoints) return floor(clamp(JOINTED_SUBSTEP_WORK / jointedCost, 1, MOST_JOINTED_SUBSTEPS));
  return floor(clamp(SUBSTEP_WORK / costOf(solver), 1, MOST_SUBSTEPS));
}

export function affordableEvents(solver: Solver): i32 {
  const survey = solver.survey;
  const count = solver.bodies.length;
  let work = EVENT_WORK;
  if (survey.ballCount === count) work = BALL_EVENT_WORK;
  else if (survey.ballCount === 0 && count > 2 && survey.isTurning && survey.fallSpeed > 0) work = TUMBLING_EVENT_WORK;
  const events = lesser(work / costOf(solver), MOST_EVENTS);
  return events < LEAST_EVENTS ? 0 : i32(events);
}

/** Comes before each substep, once its length is known. */
export function planEffort(solver: Solver): void {
  const survey = solver.survey;
  const isLaden = survey.isStack || (survey.hasUnlikeMasses && solver.isGrounded && !solver.hasJoints);
  solver.transfersLoads = (isLaden || (survey.isCalm && solver.h > 0)) && solver.isPiled && !survey.restsFromTransfer;
  solver.isWide = isWide(solver);
  solver.tolerance = toleranceOf(solver);
  solver.limit = iterationsOf(solver);
  solver.isAgitated = !survey.isCalm && solver.limit <= FEW_ITERATIONS;
  solver.velocityLimit = velocityIterationsOf(solver);
  solver.mayDiverge = solver.hasJoints && survey.hasUnlikeMasses;
  solver.doubtsWarmStart = doubtsWarmStart(solver);

  const isInContact = solver.contactCount > 0;
  solver.newtonRounds = costOf(solver) > LARGE_COST ? 1 : isInContact ? NEWTON_ROUNDS_IN_CONTACT : NEWTON_ROUNDS;
  solver.newtonTolerance = isInContact ? SETTLED_JOINT / solver.h : solver.tolerance;
}

/** In a large island no one share of the warm start could be right for all of it. */
function doubtsWarmStart(solver: Solver): bool {
  if (solver.survey.isCalm || !solver.isPiled || solver.hasJoints || solver.touchesKinematic) return false;
  return solver.h > 0 && costOf(solver) <= LARGE_COST;
}

function isWide(solver: Solver): bool {
  const survey = solver.survey;
  if (!survey.fitsSingle || (solver.articulations.joints.length > 0 && costOf(solver) <= LARGE_COST)) return false;
  const isTumbling = !survey.isCalm && solver.isGrounded && survey.ballCount === 0 && solver.bodies.length > 2;
  const count = solver.contactCount + solver.articulations.bundled.length;
  return count >= (isTumbling ? WIDE_TUMBLING_CONTACTS : WIDE_CONTACTS);
}

function toleranceOf(solver: Solver): f64 {
  const survey = solver.survey;
  const least = solver.isWide ? SETTLED_WIDE * lesser(1, survey.size) : SETTLED;
  return least + roughnessOf(solver) * survey.fallSpeed;
}

/** The share of a step's fall that a solve may leave. Joints alone, a ball and a single contact settle at once, and leave none. */
function roughnessOf(solver: Solver): f64 {
  const survey = solver.survey;
  if (solver.contactCount === 0) return 0;
  if (solver.hasJoints) return survey.isCalm ? LIGHT_CALM_SHARE : SETTLED_SHARE;
  if (solver.bodies.at(0).isBall || (survey.isCalm && solver.isWide)) return 0;
  const mayRoll = solver.contact(0).pair.a.placed.shape.rollingRadius > 0;
  if (survey.isTurning && solver.isGrounded && !solver.touchesKinematic && !mayRoll && solver.h > 0)
    return TOPPLING_SHARE;
  if (solver.contactCount === 1) return 0;
  if (!survey.isCalm) return SETTLED_SHARE;
  return solver.isPiled ? CALM_SHARE : LIGHT_CALM_SHARE;
}

function iterationsOf(solver: Solver): i32 {
  const survey = solver.survey;
  let least = solver.articulations.hasNet ? NET_ITERATIONS : LEAST_ITERATIONS;
  const most = max(MOST_UNLIKE_ITERATIONS, COLD_ITERATION_WORK / costOf(solver));
  if (!solver.hasJoints) least = clamp(UNLIKE_ITERATIONS * sqrt(survey.massRatio), least, min(most, MOST_ITERATIONS));
  return i32(clamp(iterationWorkOf(solver) / costOf(solver), least, MOST_ITERATIONS));
}

function iterationWorkOf(solver: Solver): f64 {
  const survey = solver.survey;
  if (survey.isCold) return COLD_ITERATION_WORK;
  if (survey.isCalm || survey.isStack || survey.hasUnlikeMasses || !survey.fitsSingle) return HOLDING_ITERATION_WORK;
  if (!solver.isWide && solver.bodies.at(0).isBall) return HOLDING_ITERATION_WORK;
  if (solver.articulations.joints.length > 0) return JOINTED_ITERATION_WORK;
  if (solver.hasJoints) return HOLDING_ITERATION_WORK;
  return ITERATION_WORK * survey.massRatio;
}

/** The velocity solve goes on from the position solve, so where iterations are short it does with fewer. */
function velocityIterationsOf(solver: Solver): i32 {
  const articulations = solver.articulations;
  if (articulations.hasNet && solver.limit === i32(NET_ITERATIONS)) return NET_VELOCITY_ITERATIONS;
  return solver.isAgitated && solver.h > 0 && articulations.joints.length === 0 ? solver.limit - 1 : solver.limit;
}
