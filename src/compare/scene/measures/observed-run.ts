import { toWorld } from '../../../core/math/pose.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body, BodyState } from '../../../physics/body.js';
import type { Contact } from '../../../physics/world.js';
import type { Incident, Incidents, Named } from '../report.js';
import type { SceneRun } from '../scene-run.js';
import type { BodyGeometry } from './body-geometry.js';

/** A report lists this many incidents of one kind. */
const MAX_LISTED = 100;
/** A run has settled when no point has moved faster than this share of its body's radius a second, for this many seconds. */
const [SETTLED_SPEED, SETTLED_TIME] = [0.002, 0.5];

export function stateOf({ position, rotation, velocity, angularVelocity }: Body): BodyState {
  return { position, rotation, velocity, angularVelocity };
}

export function listIncidents<Each extends Incident>(all: Iterable<Each>): Incidents<Each> {
  const sorted = [...all].sort((a, b) => a.time - b.time);
  return { count: sorted.length, first: sorted.slice(0, MAX_LISTED) };
}

/** A run with its state read once after each step, for all the measures to share. Bodies go by their place in the scene. */
export class ObservedRun {
  states: readonly BodyState[];
  /** A body that slept through the step has the same object here as in `states`. */
  previous: readonly BodyState[];
  readonly dynamic: readonly number[];
  /** Dynamic and kinematic. */
  readonly moving: readonly number[];
  private readonly asleep: Uint8Array;
  private readonly centers: readonly Vec3[];
  private movedAt = 0;
  private touching: readonly Contact[] | null = null;

  constructor(
    readonly run: SceneRun,
    readonly geometry: readonly BodyGeometry[],
  ) {
    const { bodies } = run;
    this.states = this.previous = bodies.map(stateOf);
    this.moving = [...bodies.keys()].filter((index) => bodies[index].motion !== 'static');
    this.dynamic = this.moving.filter((index) => bodies[index].motion === 'dynamic');
    this.centers = bodies.map(({ centerOfMass }) => centerOfMass);
    this.asleep = new Uint8Array(bodies.length);
  }

  get time(): number {
    return this.run.world.time;
  }

  get hasSettled(): boolean {
    return this.time - this.movedAt > SETTLED_TIME && !this.run.isAnimating;
  }

  /** Those of the last step, triggers' among them. */
  get contacts(): readonly Contact[] {
    const { run } = this;
    return (this.touching ??= run.world.contacts().filter(({ a, b }) => run.indexOf(a) >= 0 && run.indexOf(b) >= 0));
  }

  /** Call it after each step. */
  read(): void {
    const states = [...this.states];
    for (const index of this.moving) {
      const body = this.run.bodies[index];
      const { sleeping } = body;
      if (!(sleeping && this.asleep[index])) states[index] = stateOf(body);
      this.asleep[index] = Number(sleeping);
    }
    [this.previous, this.states, this.touching] = [this.states, states, null];
    const moves = (index: number): boolean => {
      const { velocity, angularVelocity } = states[index];
      return !(vec3.length(velocity) / this.geometry[index].radius + vec3.length(angularVelocity) < SETTLED_SPEED);
    };
    if (this.moving.some(moves)) this.movedAt = this.time;
  }

  isAsleep(index: number): boolean {
    return this.asleep[index] === 1;
  }

  centerOf(index: number): Vec3 {
    return toWorld(this.states[index], this.centers[index]);
  }

  body(index: number): Named {
    const { node, options } = this.run.scene.bodies[index];
    return { index, node, name: options.name };
  }

  joint(index: number): Named {
    const { node, options } = this.run.scene.joints[index];
    return { index, node, name: options.name };
  }
}
