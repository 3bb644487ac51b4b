import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Cause, Divergence } from '../report.js';
import type { ObservedRun } from './observed-run.js';

/** As a share of a body's longest side: how far apart its two copies may be, and still look like one. */
const TOLERANCE = 0.1;
/** In m/s: a smaller change in a step may be damping or rounding. */
const MIN_JUMP = 0.05;

/**
 * Watches two runs of a scene for the first body that is out of place. A body may also be one step's travel ahead or
 * behind: a run cannot place an event more finely, and Euler's method alone lags a falling body by half of that.
 */
export class DivergenceWatch {
  found: Divergence | null = null;
  /** For each body, in m/s: how far apart its velocities are, and the most that this has grown in a step. */
  private readonly speedGaps: Float64Array;
  private readonly steepest: Float64Array;
  private readonly distances: Float64Array;
  private readonly causes: Cause[] = [];
  private time = 0;

  constructor(private readonly runs: readonly [ObservedRun, ObservedRun]) {
    this.speedGaps = new Float64Array(runs[0].states.length);
    this.distances = new Float64Array(runs[0].states.length);
    this.steepest = new Float64Array(runs[0].states.length);
  }

  observe(dt: number): void {
    this.time += dt;
    if (this.found) return;
    const [a, b] = this.runs;
    const parting: number[] = [];
    let worst = { index: -1, share: 1, distance: 0 };
    for (const index of a.dynamic) {
      const [p, q, { radius }] = [a.states[index], b.states[index], a.geometry[index]];
      const distance = Math.max(
        vec3.distance(a.centerOf(index), b.centerOf(index)),
        radius * quat.angleBetween(p.rotation, q.rotation),
      );
      // A solver may also move a body without a velocity, to close a joint or to undo an overlap.
      const speedGap = Math.max(
        vec3.distance(p.velocity, q.velocity) + radius * vec3.distance(p.angularVelocity, q.angularVelocity),
        (distance - this.distances[index]) / dt,
      );
      this.distances[index] = distance;
      if (speedGap - this.speedGaps[index] > this.steepest[index]) {
        this.steepest[index] = speedGap - this.speedGaps[index];
        parting.push(index);
      }
      this.speedGaps[index] = speedGap;

      const speeds = [p, q, a.previous[index], b.previous[index]].map(
        ({ velocity, angularVelocity }) => vec3.length(velocity) + radius * vec3.length(angularVelocity),
      );
      const share = distance / (2 * radius * TOLERANCE + dt * Math.max(...speeds));
      if (!(share <= worst.share)) worst = { index, share, distance };
    }
    if (parting.length > 0) this.findCauses(parting, dt);
    if (worst.index < 0) return;
    const cause = this.causes[worst.index] ?? { type: 'flight', time: this.time };
    this.found = { time: this.time, body: a.body(worst.index), distance: worst.distance, cause };
  }

  /** For each of these bodies, the contact or joint that gave it the greatest impulse in either run. */
  private findCauses(bodies: readonly number[], dt: number): void {
    const { time } = this;
    const strongest = new Map(bodies.map((index) => [index, -1]));
    for (const index of bodies) this.causes[index] = { type: 'flight', time };
    const offer = (index: number, impulse: number, cause: () => Cause): void => {
      if (!(impulse > (strongest.get(index) ?? Infinity))) return;
      strongest.set(index, impulse);
      this.causes[index] = cause();
    };
    for (const observed of this.runs) {
      const { run } = observed;
      for (const { a, b, impulse, trigger } of observed.contacts) {
        if (trigger) continue;
        const [i, j] = [run.indexOf(a), run.indexOf(b)];
        offer(i, impulse, () => ({ type: 'contact', time, body: observed.body(j) }));
        offer(j, impulse, () => ({ type: 'contact', time, body: observed.body(i) }));
      }
      run.scene.joints.forEach(({ a, b }, index) => {
        for (const body of [a, b ?? -1].filter((each) => strongest.has(each))) {
          const { force, torque } = run.joints[index];
          const impulse = dt * (vec3.length(force) + vec3.length(torque) / observed.geometry[body].radius);
          offer(body, impulse, () => ({ type: 'joint', time, joint: observed.joint(index) }));
        }
      });
    }
    for (const index of bodies.filter((each) => strongest.get(each) === -1)) this.findBriefContact(index, dt);
  }

  /** A finer run reports only the contacts of its last small step. One before that shows as a jump that gravity cannot explain. */
  private findBriefContact(index: number, dt: number): void {
    for (const observed of this.runs) {
      const { run, states, previous, geometry } = observed;
      const fallen = vec3.addScaled(previous[index].velocity, run.world.gravity, dt * run.bodies[index].gravityScale);
      if (vec3.distance(states[index].velocity, fallen) < MIN_JUMP) continue;
      const reach = 2 * geometry[index].radius + dt * vec3.length(states[index].velocity);
      const hit =
        reach < Infinity
          ? run.world.closestPoint(observed.centerOf(index), reach, { ignore: run.bodies[index] })
          : null;
      const other = hit ? run.indexOf(hit.body) : -1;
      if (other >= 0) this.causes[index] = { type: 'contact', time: this.time, body: observed.body(other) };
    }
  }
}
