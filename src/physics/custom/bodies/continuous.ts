/**
 * Contacts are found along the path that a body is expected to take, so on that path it passes through nothing.
 * A body that the solver has sent another way, or is pressing into a wall, has its inner sphere swept along the new
 * path, and slides along whatever that meets.
 */
import { Vector } from '../geometry/vector.js';
import { cast, Probe } from '../queries/cast.js';
import type { Simulation } from '../simulation.js';
import { Row } from './body-table.js';
import type { Part } from './part.js';

/** As shares of a part's inner radius: how far it may stray unchecked, and the sphere that is then swept. */
const SAFE_STRAY = 0.25;
const CORE = 0.5;
/** A corner has three walls. A body that meets a fourth stops there. */
const MAX_SLIDES = 3;

const probe = new Probe();
const path = new Vector();

export function keepOutOfWalls(simulation: Simulation): void {
  const { awake, awakeRows, dt } = simulation;
  const { data } = simulation.table;
  for (let i = 0; i < awake.length; i++) {
    const at = awakeRows.items[i];
    const x = data[at + Row.MeanVelocity] * dt - data[at + Row.Motion];
    const y = data[at + Row.MeanVelocity + 1] * dt - data[at + Row.Motion + 1];
    const z = data[at + Row.MeanVelocity + 2] * dt - data[at + Row.Motion + 2];
    const stray = Math.sqrt(x * x + y * y + z * z) + data[at + Row.Depth];
    if (stray <= SAFE_STRAY * data[at + Row.InnerRadius]) continue;
    const { parts } = awake[i];
    for (let k = 0; k < parts.length; k++) if (stray > SAFE_STRAY * parts[k].innerRadius) slide(simulation, parts[k]);
  }
}

function slide(simulation: Simulation, part: Part): void {
  const { data } = simulation.table;
  path.read(data, part.body.at + Row.MeanVelocity);
  probe.mover = part.body;
  probe.radius = CORE * part.innerRadius;
  probe.origin.copy(part.convex.frame.origin);
  for (let slides = 0; slides <= MAX_SLIDES; slides++) {
    const distance = Math.sqrt(path.x * path.x + path.y * path.y + path.z * path.z) * simulation.dt;
    probe.direction.copy(path).normalize();
    probe.reach = distance;
    if (distance === 0 || !cast(simulation.broadPhase, probe)) break;
    const share = probe.reach / distance;
    if (slides === MAX_SLIDES) path.scale(share);
    else path.addScaled(probe.normal, -(1 - share) * path.dot(probe.normal));
  }
  probe.mover = null;
  path.write(data, part.body.at + Row.MeanVelocity);
}
