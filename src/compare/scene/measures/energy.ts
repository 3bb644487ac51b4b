/**
 * Energy that came from nowhere. In each step the bodies are sorted into islands by their contacts and joints. An island
 * that holds a motor, a spring, a bumper, an animated shape or a moving kinematic body has a source, and is left out. Any other can only lose.
 */
import { exp } from '../../../core/math/elementary.js';
import * as mat3 from '../../../core/math/mat3.js';
import type { Mat3 } from '../../../core/math/mat3.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { connectedGroups } from '../../../models/connected-groups.js';
import type { Joint } from '../../../physics/joint.js';
import type { SolverReport } from '../report.js';
import type { ObservedRun } from './observed-run.js';

/** In seconds. A solver may stop a body in one step and bounce it in the next, so a loss must last this long to count. */
const SETTLING = 0.1;
/** In seconds: the time over which gains and losses add up to an explosion. */
const MEMORY = 0.25;
/** An explosion gives a body the energy of this speed, in m/s, and at least this share of all that its motion has. */
const [EXPLOSIVE_SPEED, EXPLOSIVE_SHARE] = [3, 0.25];
/** Beside a source, a body has exploded only at this many times any speed that the scene itself gives, and at 150 m/s. */
const [RUNAWAY_FACTOR, RUNAWAY_SPEED] = [10, 150];

function isSource({ axes, enabled }: Joint): boolean {
  return enabled && Object.values(axes).some(({ motor, spring, limitSpring }) => motor ?? spring ?? limitSpring);
}

export class EnergyWatch {
  gained = 0;
  explosion: SolverReport['explosion'] = null;
  /** For each body, in joules: what it has, what it gained in the last step, and its share of the recent surplus. */
  private readonly energies: Float64Array;
  private readonly changes: Float64Array;
  private readonly surplus: Float64Array;
  /** When each body was last on an island with a source. */
  private readonly drivenAt: Float64Array;
  /** In m/s: the greatest of any point at the start, that a motor asks for, or that a kinematic body has had. */
  private given: number;
  /** A body hands out a fresh copy each time. */
  private readonly inertias: readonly Mat3[];
  private readonly gravity: Vec3;
  /** Bumpers, and bodies whose shape is animated. */
  private readonly sources: ReadonlySet<number>;
  /** The sum of all changes so far, and the least that it has stayed under for a whole `SETTLING`. */
  private balance = 0;
  private lowest = 0;
  private window = { end: SETTLING, highest: 0 };

  constructor(private readonly observed: ObservedRun) {
    const { states, dynamic, moving } = observed;
    [this.energies, this.changes, this.surplus, this.drivenAt] = [0, 0, 0, -Infinity].map((start) =>
      new Float64Array(states.length).fill(start),
    );
    this.inertias = observed.run.bodies.map(({ inertia }) => inertia);
    this.gravity = observed.run.world.gravity;
    for (const index of dynamic) this.energies[index] = this.kinetic(index) + this.potential(index);
    this.sources = new Set(
      observed.run.scene.bodies.flatMap(({ keys, options: { shape } }, index) =>
        keys || (shape.type === 'compound' && shape.children.some(({ restitution = 0 }) => restitution > 1))
          ? index
          : [],
      ),
    );
    this.given = [
      ...moving.map((index) => this.surfaceSpeed(index)),
      ...observed.run.joints.map((joint) => this.motorSpeed(joint)),
    ].reduce((most, speed) => Math.max(most, speed), 0);
  }

  observe(dt: number): void {
    const { observed, energies, changes, surplus, drivenAt } = this;
    const { states, previous, time } = observed;
    const awake = observed.dynamic.filter((index) => states[index] !== previous[index]);
    const fading = exp(-dt / MEMORY);
    for (const index of observed.moving) {
      if (observed.run.bodies[index].motion === 'kinematic')
        this.given = Math.max(this.given, this.surfaceSpeed(index));
    }
    const runaway = Math.max(RUNAWAY_SPEED, RUNAWAY_FACTOR * this.given);
    for (const index of awake) {
      const energy = this.kinetic(index) + this.potential(index);
      changes[index] = energy - energies[index];
      energies[index] = energy;
      surplus[index] *= fading;
      const falling = vec3.length(this.gravity) * Math.abs(observed.run.bodies[index].gravityScale) * time;
      if (!(vec3.length(states[index].velocity) <= runaway + falling) || !Number.isFinite(energy)) this.explode(index);
    }

    const { islands, driven } = this.sort(awake);
    for (const island of islands) {
      if (island.some((index) => driven.has(index))) for (const index of island) drivenAt[index] = time;
      // A contact may be reported a step late, or not at all if it was brief.
      else if (island.every((index) => time - drivenAt[index] > 1.5 * dt)) this.account(island);
    }

    this.gained = Math.max(this.gained, this.balance - this.lowest);
    this.window.highest = Math.max(this.window.highest, this.balance);
    if (time < this.window.end) return;
    this.lowest = Math.min(this.lowest, this.window.highest);
    this.window = { end: time + SETTLING, highest: this.balance };
  }

  private sort(awake: readonly number[]): { islands: number[][]; driven: Set<number> } {
    const { run, states, contacts } = this.observed;
    const places = new Int32Array(states.length).fill(-1);
    awake.forEach((index, place) => (places[index] = place));
    const driven = new Set(this.sources);
    const drives = (index: number): boolean =>
      run.bodies[index]?.motion !== 'dynamic'
        ? index >= 0 && vec3.length(states[index].velocity) + vec3.length(states[index].angularVelocity) > 0
        : run.bodies[index].mass === Infinity && vec3.length(states[index].velocity) > 0;
    const islands = connectedGroups(awake, (link) => {
      const join = (i: number, j: number, source: boolean): void => {
        if (places[i] >= 0 && places[j] >= 0) link(places[i], places[j]);
        if (source || this.sources.has(i) || this.sources.has(j) || drives(i) || drives(j)) driven.add(i).add(j);
      };
      for (const { a, b, trigger } of contacts) if (!trigger) join(run.indexOf(a), run.indexOf(b), false);
      run.scene.joints.forEach(({ a, b }, index) => join(a, b ?? -1, isSource(run.joints[index])));
    });
    return { islands, driven };
  }

  /** An island's gain is shared among the bodies that gained, and its loss among those that lost. */
  private account(island: readonly number[]): void {
    const { changes, surplus } = this;
    const net = island.reduce((sum, index) => sum + changes[index], 0);
    if (net === 0 || !Number.isFinite(net)) return;
    this.balance += net;
    const sharing = island.filter((index) => changes[index] * net > 0);
    const whole = sharing.reduce((sum, index) => sum + changes[index], 0);
    for (const index of sharing) surplus[index] += (net * changes[index]) / whole;
    const total = island.reduce((sum, index) => sum + surplus[index], 0);
    for (const index of net > 0 ? sharing : []) {
      const least = (this.observed.run.bodies[index].mass * EXPLOSIVE_SPEED * EXPLOSIVE_SPEED) / 2;
      const gain = Math.min(total, surplus[index]);
      const kinetic = this.kinetic(index);
      // A body that is eased out of an overlap gains height, but has not been thrown.
      if (Math.min(gain, kinetic) > least && gain > EXPLOSIVE_SHARE * kinetic) this.explode(index);
    }
  }

  private explode(index: number): void {
    const { observed } = this;
    this.explosion ??= {
      time: observed.time,
      body: observed.body(index),
      speed: vec3.length(observed.states[index].velocity),
    };
  }

  private surfaceSpeed(index: number): number {
    const { velocity, angularVelocity } = this.observed.states[index];
    return vec3.length(velocity) + vec3.length(angularVelocity) * this.observed.geometry[index].radius;
  }

  /** A motor that turns gives it to the rim of the larger body that it can move. */
  private motorSpeed({ a, b, axes }: Joint): number {
    const { run, geometry } = this.observed;
    const radii = [a, b].map((body) => (body?.motion === 'dynamic' ? geometry[run.indexOf(body)].radius : 0));
    const leverOf = (axis: string): number => (axis.startsWith('angular') ? Math.max(...radii) : 1);
    return Math.max(0, ...Object.entries(axes).map(([axis, { motor }]) => Math.abs(motor?.speed ?? 0) * leverOf(axis)));
  }

  private kinetic(index: number): number {
    const [{ mass }, inertia] = [this.observed.run.bodies[index], this.inertias[index]];
    const { velocity, angularVelocity, rotation } = this.observed.states[index];
    const spin = quat.unrotate(rotation, angularVelocity);
    return (
      ((mass < Infinity ? mass * vec3.dot(velocity, velocity) : 0) + vec3.dot(spin, mat3.apply(inertia, spin))) / 2
    );
  }

  private potential(index: number): number {
    const { mass, gravityScale } = this.observed.run.bodies[index];
    return mass < Infinity ? -mass * gravityScale * vec3.dot(this.gravity, this.observed.centerOf(index)) : 0;
  }
}
