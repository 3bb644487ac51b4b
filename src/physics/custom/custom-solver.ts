import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Shape } from '../shape.js';
import type { Solver, SolverBody, SolverContact, SolverFilter, SolverHit } from '../solver.js';
import type { SavedBody } from '../world.js';
import { RigidBody } from './bodies/rigid-body.js';
import { listTouches } from './contacts/touches.js';
import { recall, remember } from './memory.js';
import { cast, Probe } from './queries/cast.js';
import { closestPoint, overlap } from './queries/proximity.js';
import { Simulation } from './simulation.js';
import { step } from './step.js';

export function createCustomSolver(): Promise<Solver> {
  return Promise.resolve(new CustomSolver());
}

/** Our own solver. `step.ts` shows the whole algorithm. */
export class CustomSolver implements Solver {
  readonly name = 'custom';
  private simulation = new Simulation();
  private readonly probe = new Probe();
  private readonly hit = { id: 0, distance: 0, point: vec3.ZERO, normal: vec3.ZERO, part: 0, triangle: -1 };

  setGravity(gravity: Vec3): void {
    this.simulation.gravity.from(gravity);
    for (const body of this.simulation.dynamics) this.simulation.wake(body);
  }

  addBody(body: SavedBody): SolverBody {
    return new RigidBody(this.simulation, body);
  }

  addJoint(): never {
    throw new Error('our solver has no joints yet');
  }

  sweep(): never {
    throw new Error('our solver sweeps only spheres yet');
  }

  closestTo(): never {
    throw new Error('our solver has no closestTo yet');
  }

  proximities(): never {
    throw new Error('our solver has no proximities yet');
  }

  holdsStates(): boolean {
    return false;
  }

  step(dt: number): void {
    const { simulation } = this;
    simulation.oldDt = simulation.dt;
    simulation.dt = dt;
    step(simulation);
    simulation.boxesAreStale = true;
  }

  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    return this.sweepSphere(origin, 0, direction, maxDistance, filter);
  }

  sweepSphere(
    origin: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null {
    const { probe, simulation } = this;
    simulation.refreshBoxes();
    probe.origin.from(origin);
    probe.direction.from(direction);
    probe.radius = radius;
    probe.reach = maxDistance;
    probe.ignore = filter.ignore;
    probe.mask = filter.mask | 0;
    const id = cast(simulation.broadPhase, probe);
    if (id === 0) return null;
    const { reach: distance, normal } = probe;
    // A sphere that starts in overlap is not a radius away from the surface.
    const inside = radius > 0 && distance === 0 ? closestPoint(simulation.broadPhase, origin, radius, filter) : null;
    if (inside) return { ...inside, distance };
    const { origin: from, direction: along } = probe;
    const x = from.x + along.x * distance - normal.x * radius;
    const y = from.y + along.y * distance - normal.y * radius;
    const z = from.z + along.z * distance - normal.z * radius;
    const { hit } = this;
    hit.id = id;
    hit.distance = distance;
    hit.point = [x, y, z];
    hit.normal = [normal.x + 0, normal.y + 0, normal.z + 0];
    return hit;
  }

  overlap(shape: Shape, position: Vec3, rotation: Quat, filter: SolverFilter): number[] {
    this.simulation.refreshBoxes();
    return overlap(this.simulation.broadPhase, shape, position, rotation, filter);
  }

  closestPoint(point: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    this.simulation.refreshBoxes();
    return closestPoint(this.simulation.broadPhase, point, maxDistance, filter);
  }

  contacts(): SolverContact[] {
    return listTouches(this.simulation);
  }

  remember(): unknown {
    return remember(this.simulation);
  }

  recall(memory: unknown): void {
    recall(this.simulation, memory);
  }

  dispose(): void {
    this.simulation = new Simulation();
  }
}
