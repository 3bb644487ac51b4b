import * as mat3 from '../../core/math/mat3.js';
import type { Mat3 } from '../../core/math/mat3.js';
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { inverseInertia } from '../mass-properties.js';
import { partFilter, partMaterial } from '../part-settings.js';
import { COMBINES } from '../shape.js';
import type { SolverBody } from '../solver.js';
import { MOTIONS } from '../world.js';
import type { BodyDefinition, BodyProperties, SavedBody } from '../world.js';
import { numberIndex } from './kernel-instance.js';
import type { KernelInstance } from './kernel-instance.js';
import type { Leaf } from './shapes/leaves.js';

/** As in `kernel/dynamics/body.ts`. */
const TURNING = { isotropic: 0, tumbling: 1, locked: 2 } as const;
/** An inertia that differs between axes by less than this share is the same about all. */
const ISOTROPY = 1e-12;

/** A body's handle. Its numbers are in the kernel, and are read from there in place. */
export class CustomBody implements SolverBody {
  readonly address: number;
  private readonly state: number;
  private readonly sleepByte: number;
  private leaves: Leaf[];
  private definition: BodyDefinition;
  private properties: BodyProperties;

  constructor(
    private readonly kernel: KernelInstance,
    saved: SavedBody,
    private readonly onRemove: (id: number) => void,
  ) {
    const { exports, world } = kernel;
    this.definition = saved.definition;
    this.properties = saved.properties;
    this.leaves = kernel.shapes.take(saved.definition.shape);
    this.address = exports.createBody(world, saved.definition.id);
    this.state = numberIndex(this.address + exports.stateOffset());
    this.sleepByte = (this.address + exports.sleepOffset()) >>> 0;
    kernel.numbers.set([...saved.position, ...saved.rotation, ...saved.velocity, ...saved.angularVelocity], this.state);
    this.define();
  }

  get position(): Vec3 {
    return this.kernel.vectorAt(this.state);
  }

  get rotation(): Quat {
    const { numbers } = this.kernel;
    const at = this.state + 3;
    return [numbers[at] + 0, numbers[at + 1] + 0, numbers[at + 2] + 0, numbers[at + 3] + 0];
  }

  get velocity(): Vec3 {
    return this.kernel.vectorAt(this.state + 7);
  }

  get angularVelocity(): Vec3 {
    return this.kernel.vectorAt(this.state + 10);
  }

  get sleeping(): boolean {
    return this.kernel.bytes[this.sleepByte] !== 0;
  }

  readPose(out: Float32Array | Float64Array, at: number): void {
    const { numbers } = this.kernel;
    for (let i = 0; i < 7; i++) out[at + i] = numbers[this.state + i];
  }

  setPose(p: Vec3, q: Quat): void {
    this.kernel.exports.setPose(this.kernel.world, this.address, p[0], p[1], p[2], q[0], q[1], q[2], q[3]);
  }

  setVelocities(v: Vec3, w: Vec3): void {
    this.kernel.exports.setVelocities(this.kernel.world, this.address, v[0], v[1], v[2], w[0], w[1], w[2]);
  }

  addImpulse(p: Vec3, l: Vec3): void {
    this.kernel.exports.addImpulse(this.kernel.world, this.address, p[0], p[1], p[2], l[0], l[1], l[2]);
  }

  addForce(f: Vec3, t: Vec3): void {
    this.kernel.exports.addForce(this.kernel.world, this.address, f[0], f[1], f[2], t[0], t[1], t[2]);
  }

  setSleeping(sleeping: boolean): void {
    this.kernel.exports.setSleeping(this.kernel.world, this.address, sleeping);
  }

  setProperties(properties: BodyProperties): void {
    this.properties = properties;
    this.writeProperties();
    this.kernel.exports.wakeNeighbours(this.kernel.world, this.address);
  }

  private writeProperties(): void {
    const { exports } = this.kernel;
    const { properties } = this;
    this.leaves.forEach(({ child }, part) => {
      const material = partMaterial(child, properties);
      exports.setMaterial(
        this.address,
        part,
        material.friction,
        material.staticFriction,
        material.restitution,
        properties.rollingResistance,
        properties.spinFriction,
        COMBINES.indexOf(material.frictionCombine),
        COMBINES.indexOf(material.restitutionCombine),
      );
    });
    exports.setProperties(this.address, properties.linearDamping, properties.angularDamping, properties.gravityScale);
  }

  redefine(definition: BodyDefinition): void {
    const { leaves } = this;
    const isReshaped = definition.shape !== this.definition.shape;
    if (isReshaped) this.leaves = this.kernel.shapes.take(definition.shape);
    this.definition = definition;
    this.define();
    if (isReshaped) this.kernel.shapes.release(leaves);
  }

  remove(): void {
    this.kernel.exports.removeBody(this.kernel.world, this.address);
    this.kernel.shapes.release(this.leaves);
    this.onRemove(this.definition.id);
  }

  private define(): void {
    const { exports, world } = this.kernel;
    const { address, definition } = this;
    const { motion, mass, centerOfMass, inertia } = definition;
    exports.defineBody(world, address, MOTIONS.indexOf(motion), definition.canSleep, this.leaves.length);
    const isDynamic = motion === 'dynamic';
    const inverse = isDynamic ? inverseInertia(inertia) : inertia;
    const turning = turningOf(inertia, inverse);
    const [precession, transverse] = turning === TURNING.tumbling ? tumblingOf(inertia) : [1, 0];
    exports.defineMass(address, isDynamic ? 1 / mass : 0, turning, precession, transverse, ...centerOfMass);
    for (const [isInverse, m] of [
      [false, inertia],
      [true, inverse],
    ] as const) {
      exports.defineInertia(address, isInverse, m[0], m[4], m[8], m[1], m[2], m[5]);
    }
    this.leaves.forEach(({ child, address: shape, position, rotation }, part) => {
      const { layer, mask, trigger } = partFilter(child, definition);
      exports.defineCollider(address, part, definition.shape.type === 'compound', shape, layer, mask, trigger);
      const isOffset = position.some((value) => value !== 0) || rotation.slice(0, 3).some((value) => value !== 0);
      if (isOffset) exports.offsetCollider(address, part, ...position, ...rotation);
    });
    this.writeProperties();
    exports.finishBody(world, address);
  }
}

function turningOf(inertia: Mat3, inverse: Mat3): number {
  const mean = mat3.trace(inertia) / 3;
  if (inertia.every((entry, i) => Math.abs(entry - (i % 4 === 0 ? mean : 0)) <= ISOTROPY * mean))
    return TURNING.isotropic;
  // The trace of I I⁻¹ counts the axes that are free.
  const free = inertia.reduce((sum, entry, i) => sum + entry * inverse[i], 0);
  return free > 2.5 ? TURNING.tumbling : TURNING.locked;
}

/**
 * The most that a coefficient of Euler's equations comes to, which is over 1 only for an inertia that no solid has. Then
 * the inverse of the moment that two axes share, or 0 if none do.
 */
function tumblingOf(inertia: Mat3): [precession: number, transverse: number] {
  const [least, middle, most] = mat3.principalAxes(inertia).values.toSorted((a, b) => a - b);
  const isSymmetric = Math.min(middle - least, most - middle) <= ISOTROPY * middle;
  return [Math.max(1, (most - middle) / least, (most - least) / middle), isSymmetric ? 1 / middle : 0];
}
