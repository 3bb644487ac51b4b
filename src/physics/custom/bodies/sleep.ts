/** Bodies that touch form an island. It sleeps once all of them are still, and wakes when any one is disturbed. */
import { Contact } from '../contacts/contact-table.js';
import type { Simulation } from '../simulation.js';
import { Row } from './body-table.js';
import { Groups } from './groups.js';
import type { RigidBody } from './rigid-body.js';

/** A body is still once no point of it has strayed this many metres in this many seconds. Jitter then does not count. */
const STILL_DISTANCE = 1e-3;
const STILL_TIME = 0.5;
/** In m/s. A body that ends a step faster than this has just been struck, though it has not moved yet. */
const STRUCK_SPEED = 0.05;
/**
 * A body is setting off, however slowly, if it moves the way it has crept (the first is the squared cosine) at between
 * these multiples of its mean speed. From rest, a steady pull makes that 2. Below the last, in m/s, it is only noise.
 */
const STRAIGHT_ON = 0.999;
const LEAST_GATHER = 1.05;
const MOST_GATHER = 2.1;
const NOISE_SPEED = 5e-5;

const groups = new Groups();
/** For each group, 1 if some body of it is not still. */
let restless = new Uint8Array(0);

export function putStillIslandsToSleep(simulation: Simulation): void {
  const { awake } = simulation;
  let someAreStill = false;
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    body.isStill = body.definition.canSleep && timeStillness(simulation, body);
    someAreStill ||= body.isStill;
  }
  if (!someAreStill) return;

  findRestlessGroups(simulation);
  let islands: Map<number, RigidBody[]> | undefined;
  let kept = 0;
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    const group = groups.of(body.at);
    if (restless[group] === 1) {
      awake[kept++] = body;
    } else {
      const island = islands?.get(group) ?? [];
      (islands ??= new Map()).set(group, island);
      simulation.sleep(body, island);
    }
  }
  if (kept < awake.length) awake.length = kept;
}

function timeStillness({ table: { data }, dt }: Simulation, { at, outerRadius }: RigidBody): boolean {
  let strayed = 0;
  let speed = 0;
  let onward = 0;
  for (let k = 0; k < 6; k++) {
    const lever = k < 3 ? 1 : outerRadius;
    const creep = lever * (data[at + Row.Creep + k] += data[at + Row.MeanVelocity + k] * dt);
    const rate = lever * data[at + Row.Velocity + k];
    strayed += creep * creep;
    speed += rate * rate;
    onward += rate * creep;
  }
  if (strayed < STILL_DISTANCE * STILL_DISTANCE && speed < STRUCK_SPEED * STRUCK_SPEED) {
    const time = (data[at + Row.StillTime] += dt);
    const isStraight = speed > NOISE_SPEED * NOISE_SPEED && onward * onward > STRAIGHT_ON * speed * strayed;
    const gathers = onward * time > LEAST_GATHER * strayed && onward * time < MOST_GATHER * strayed;
    return time >= STILL_TIME && !(isStraight && gathers);
  }
  for (let k = Row.Creep; k <= Row.StillTime; k++) data[at + k] = 0;
  return false;
}

/** Contacts that do not touch join bodies too, or a sleeper would be woken at once by the body beside it. */
function findRestlessGroups({ awake, awakeRows, table, contacts: { data, end } }: Simulation): void {
  groups.reset(awakeRows, table.data);
  for (let at = 0; at < end; at += data[at + Contact.Size] | 0) {
    groups.join(data[at + Contact.A] | 0, data[at + Contact.B] | 0);
  }
  if (restless.length < groups.size) restless = new Uint8Array(groups.size);
  for (let i = 0; i < awake.length; i++) restless[groups.of(awake[i].at)] = 0;
  for (let i = 0; i < awake.length; i++) if (!awake[i].isStill) restless[groups.of(awake[i].at)] = 1;
}
