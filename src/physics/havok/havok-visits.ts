import { PhysicsEventType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { IBasePhysicsCollisionEvent } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import * as vec3 from '../../core/math/vec3.js';
import type { SolverContact } from '../solver.js';
import type { BodyRegistry } from './body-registry.js';
import type { HavokBody } from './havok-body.js';
import type { HavokStage } from './havok-stage.js';

/** A dynamic body inside a trigger. Havok reports each pair of parts by itself, so they are counted. */
interface Visit {
  readonly visitor: HavokBody;
  readonly trigger: HavokBody;
  parts: number;
}

/** Turns Havok's trigger events, which tell of change among bodies that are awake, into the list of all visits. */
export class HavokVisits {
  private readonly visits = new Map<string, Visit>();
  /** Visits that began in this step. They count even if the body is out again by its end. */
  private readonly begun = new Set<Visit>();
  private triggerTouches: SolverContact[] = [];
  /** Visits from a snapshot. Havok reports one anew only when either body wakes. */
  private restoredVisits: SolverContact[] = [];

  constructor(
    stage: HavokStage,
    private readonly bodies: BodyRegistry,
  ) {
    stage.plugin.onTriggerCollisionObservable.add((event) => this.noteTrigger(event));
  }

  list(): SolverContact[] {
    return this.triggerTouches.map((touch) => ({
      ...touch,
      point: [...touch.point],
      normal: [...touch.normal],
    }));
  }

  /** Takes a saved list as that of the last step. */
  assume(saved: readonly SolverContact[]): void {
    this.triggerTouches = this.restoredVisits = [...saved];
  }

  forget(body: HavokBody): void {
    const { id } = body.definition;
    this.restoredVisits = this.restoredVisits.filter(({ a, b }) => a !== id && b !== id);
    for (const [key, visit] of this.visits)
      if (visit.visitor === body || visit.trigger === body) this.visits.delete(key);
  }

  endStep(): void {
    this.restoredVisits = this.restoredVisits.filter(
      ({ a, b }) => !this.visits.has(pairKey(a, b)) && this.bodies.byId(a)?.idle && this.bodies.byId(b)?.idle,
    );
    this.triggerTouches = [...this.restoredVisits];
    for (const [key, visit] of this.visits) {
      if (visit.parts > 0 || this.begun.has(visit)) this.triggerTouches.push(describeVisit(visit));
      if (visit.parts <= 0) this.visits.delete(key);
    }
    this.begun.clear();
  }

  private noteTrigger({ collider, collidedAgainst, type }: IBasePhysicsCollisionEvent): void {
    const pair = [this.bodies.byPhysicsBody(collider), this.bodies.byPhysicsBody(collidedAgainst)];
    const trigger = pair.find((body) => body?.definition.trigger);
    const visitor = pair.find((body) => body?.definition.motion === 'dynamic' && !body.ghost);
    if (!trigger || !visitor) return;
    const key = pairKey(visitor.definition.id, trigger.definition.id);
    const visit = this.visits.get(key) ?? { visitor, trigger, parts: 0 };
    this.visits.set(key, visit);
    if (type === PhysicsEventType.TRIGGER_ENTERED) this.begun.add(visit);
    visit.parts += type === PhysicsEventType.TRIGGER_ENTERED ? 1 : -1;
  }
}

/** A trigger event has no place, so the visitor's own stands in. */
function describeVisit({ visitor, trigger }: Visit): SolverContact {
  const point = visitor.position;
  const normal = vec3.normalize(vec3.sub(point, trigger.position), vec3.Y);
  return { a: visitor.definition.id, b: trigger.definition.id, point, normal, impulse: 0, gap: 0, trigger: true };
}

function pairKey(a: number, b: number): string {
  return `${a}:${b}`;
}
