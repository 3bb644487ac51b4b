/** Bodies that touch form an island. It sleeps once all of them are still, and wakes when any one is disturbed. */
import { Contact } from '../contacts/contact-table.js';
import type { Simulation } from '../simulation.js';
import { GROUND, Row } from './body-table.js';
import type { RigidBody } from './rigid-body.js';

/** A body is still once no point of it has strayed this many metres in this many seconds. Jitter then does not count. */
const STILL_DISTANCE = 1e-3;
const STILL_TIME = 0.5;
/** In m/s. A body that ends a step faster than this has just been struck, though it has not moved yet. */
const STRUCK_SPEED = 0.05;

export function putStillIslandsToSleep(simulation: Simulation): void {
  const { awake } = simulation;
  let someAreStill = false;
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    body.leader = body;
    body.isRestless = !(body.definition.canSleep && timeStillness(simulation, body));
    someAreStill ||= !body.isRestless;
  }
  if (!someAreStill) return;

  joinIslands(simulation);
  let kept = 0;
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    const leader = leaderOf(body);
    if (leader.isRestless) awake[kept++] = body;
    else simulation.sleep(body, (leader.island ??= []));
  }
  if (kept < awake.length) awake.length = kept;
}

function timeStillness({ table: { data }, dt }: Simulation, { at, outerRadius }: RigidBody): boolean {
  let strayed = 0;
  let speed = 0;
  for (let k = 0; k < 6; k++) {
    const lever = k < 3 ? 1 : outerRadius;
    const creep = lever * (data[at + Row.Creep + k] += data[at + Row.MeanVelocity + k] * dt);
    const rate = lever * data[at + Row.Velocity + k];
    strayed += creep * creep;
    speed += rate * rate;
  }
  if (strayed < STILL_DISTANCE * STILL_DISTANCE && speed < STRUCK_SPEED * STRUCK_SPEED) {
    return (data[at + Row.StillTime] += dt) >= STILL_TIME;
  }
  for (let k = Row.Creep; k <= Row.StillTime; k++) data[at + k] = 0;
  return false;
}

function joinIslands(simulation: Simulation): void {
  const { data, end } = simulation.contacts;
  for (let at = 0; at < end; at += data[at + Contact.Size] | 0) {
    if (data[at + Contact.B] === GROUND) continue;
    const a = leaderOf(simulation.bodyAt(data[at + Contact.A] | 0));
    const b = leaderOf(simulation.bodyAt(data[at + Contact.B] | 0));
    b.leader = a;
    a.isRestless ||= b.isRestless;
  }
}

function leaderOf(body: RigidBody): RigidBody {
  let leader = body;
  while (leader.leader !== leader) {
    leader.leader = leader.leader.leader;
    leader = leader.leader;
  }
  return leader;
}
