import type { Mat3 } from '../core/math/mat3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Combine, Shape } from './shape.js';
import type { BodyDefinition, Motion, SavedProperties } from './world.js';

/** A body's definition and properties, read as its own fields. */
export class BodySettings {
  constructor(
    public definition: BodyDefinition,
    public properties: SavedProperties,
  ) {}

  get id(): number {
    return this.definition.id;
  }
  get name(): string {
    return this.definition.name;
  }
  get shape(): Shape {
    return this.definition.shape;
  }
  get motion(): Motion {
    return this.definition.motion;
  }
  get mass(): number {
    return this.definition.mass;
  }
  get centerOfMass(): Vec3 {
    const center = this.definition.centerOfMass;
    return [center[0], center[1], center[2]];
  }
  get inertia(): Mat3 {
    return [...this.definition.inertia];
  }
  get canSleep(): boolean {
    return this.definition.canSleep;
  }
  get layer(): number {
    return this.definition.layer;
  }
  get mask(): number {
    return this.definition.mask;
  }
  get trigger(): boolean {
    return this.definition.trigger;
  }

  get friction(): number {
    return this.properties.friction;
  }
  get staticFriction(): number {
    return this.properties.staticFriction;
  }
  get frictionCombine(): Combine {
    return this.properties.frictionCombine;
  }
  get restitutionCombine(): Combine {
    return this.properties.restitutionCombine;
  }
  get restitution(): number {
    return this.properties.restitution;
  }
  get rollingResistance(): number {
    return this.properties.rollingResistance;
  }
  get spinFriction(): number {
    return this.properties.spinFriction;
  }
  get linearDamping(): number {
    return this.properties.linearDamping;
  }
  get angularDamping(): number {
    return this.properties.angularDamping;
  }
  get gravityScale(): number {
    return this.properties.gravityScale;
  }
}
