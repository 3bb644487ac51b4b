import type { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { InputError } from '../../core/input-error.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { ALL_LAYERS } from '../../physics/body-options.js';
import type { PartSettings } from '../../physics/part-settings.js';
import { sameData } from '../../physics/same-data.js';
import { checkShape } from '../../physics/shape-checks.js';
import type { Shape } from '../../physics/shape.js';
import { transformShape } from './child-transform.js';
import type { ChildTransform } from './child-transform.js';
import type { PlacedShape } from './shape-geometry.js';
import { shapeMass } from './shape-mass.js';
import type { BodyMass } from './shape-mass.js';

/** Plain data that never changes, so that a snapshot can hold it. */
export interface ShapeSettings {
  readonly part: PartSettings;
  readonly density: number;
  /** Of a container, by their keys. */
  readonly children: readonly (ChildTransform & { readonly key: number })[];
}

/** A shape that is no container, in its place in the outermost one. */
export interface Leaf extends PlacedShape {
  readonly record: ShapeRecord;
}

interface ShapeUser {
  shapeChanged(): void;
}

/** Those of a shape of Havok's that was given none. */
export const DEFAULT_PART: PartSettings = {
  friction: 0.5,
  staticFriction: 0.5,
  restitution: 0,
  frictionCombine: 'geometricMean',
  restitutionCombine: 'geometricMean',
  layer: ALL_LAYERS,
  mask: ALL_LAYERS,
  trigger: false,
};

/**
 * What the plugin knows of a `PhysicsShape`, which many bodies and containers may share. As on Havok, a container's
 * own material, masks and density count for nothing: its children have theirs.
 */
export class ShapeRecord {
  settings: ShapeSettings = { part: DEFAULT_PART, density: 1000, children: [] };
  children: readonly ShapeRecord[] = [];
  /** The bodies and the containers that are made of it. */
  private readonly users = new Set<ShapeUser>();
  private isDisposed = false;
  private built: { leaves?: readonly Leaf[]; shape?: Shape; mass?: BodyMass; holdsTrigger?: boolean } = {};

  constructor(
    readonly key: number,
    readonly physics: PhysicsShape,
    readonly type: PhysicsShapeType,
    private readonly geometry: PlacedShape | null,
  ) {}

  static of(shape: PhysicsShape): ShapeRecord {
    const record: unknown = shape?._pluginData;
    if (record instanceof ShapeRecord) return record;
    throw new InputError('shape must be a PhysicsShape of this plugin that has not been disposed of');
  }

  /** In the order of the parts of `shape`. */
  get leaves(): readonly Leaf[] {
    return (this.built.leaves ??= this.geometry
      ? [{ ...this.geometry, record: this }]
      : this.children.flatMap((child, i) =>
          child.leaves.map((leaf) => ({ ...transformShape(leaf, this.settings.children[i]), record: leaf.record })),
        ));
  }

  get holdsTrigger(): boolean {
    return (this.built.holdsTrigger ??= this.geometry
      ? this.settings.part.trigger
      : this.children.some((child) => child.holdsTrigger));
  }

  /** Checked. */
  get shape(): Shape {
    const { geometry, bodyHasSettings } = this;
    const isInPlace = sameData(geometry?.position, vec3.ZERO) && sameData(geometry?.rotation, quat.IDENTITY);
    if (geometry && isInPlace && bodyHasSettings) return geometry.shape;
    return (this.built.shape ??= checkShape('shape', {
      type: 'compound',
      children: this.leaves.map(({ record, ...placed }) => ({
        ...placed,
        ...(!bodyHasSettings && record.settings.part),
      })),
    }));
  }

  /** The settings for the body as a whole. */
  get part(): PartSettings {
    return this.bodyHasSettings ? this.settings.part : DEFAULT_PART;
  }

  /** Otherwise its parts carry them: a container's do, and only a part can give back more speed than it is struck with. */
  private get bodyHasSettings(): boolean {
    return this.geometry !== null && this.settings.part.restitution <= 1;
  }

  get mass(): BodyMass {
    return (this.built.mass ??= shapeMass(
      this.leaves.map((leaf) => ({ ...leaf, density: leaf.record.settings.density })),
    ));
  }

  changePart(changes: Partial<PartSettings>): void {
    this.change({ ...this.settings, part: { ...this.settings.part, ...changes } });
  }

  change(settings: ShapeSettings, children = this.children): void {
    if (sameData(settings, this.settings)) return;
    this.settings = settings;
    if (children !== this.children) {
      const kept = new Set(children);
      for (const child of this.children) if (!kept.has(child)) child.release(this);
      for (const child of children) child.use(this);
      this.children = children;
    }
    this.shapeChanged();
  }

  /** Unlike `change`, this does not go through the children that it has. */
  addChild(child: ShapeRecord, placed: ShapeSettings['children'][number]): void {
    this.settings = { ...this.settings, children: this.settings.children.concat(placed) };
    this.children = this.children.concat(child);
    child.use(this);
    this.shapeChanged();
  }

  use(user: ShapeUser): void {
    this.users.add(user);
  }

  release(user: ShapeUser): void {
    this.users.delete(user);
    if (this.isDisposed) this.dispose();
  }

  /** It lets go of its children once nothing is made of it. */
  dispose(): void {
    this.isDisposed = true;
    if (this.users.size === 0) for (const child of this.children) child.release(this);
  }

  holds(other: ShapeRecord): boolean {
    return other === this || this.children.some((child) => child.holds(other));
  }

  shapeChanged(): void {
    this.built = {};
    for (const user of this.users) user.shapeChanged();
  }
}
