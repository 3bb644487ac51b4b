/** The plugin's half of a snapshot: what Babylon's objects were set to, and which body or joint of the world each was. */
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { checkObject, refuse } from '../../core/checks.js';
import { sameData } from '../../physics/same-data.js';
import type { BodyState, Snapshot } from '../../physics/world.js';
import type { Drive } from './body-drives.js';
import type { BodyRecord, BodySettings } from './body-record.js';
import type { BodySet } from './body-set.js';
import type { CollisionEvents, TouchingPair } from './collision-events.js';
import type { ConstraintRecord, ConstraintSettings } from './constraint-record.js';
import { saveCharacters } from './saved-characters.js';
import type { SavedCharacter } from './saved-characters.js';
import { saveNodes } from './saved-nodes.js';
import type { SavedNode } from './saved-nodes.js';
import { materialOf } from './shape-methods.js';
import type { ShapeRecord, ShapeSettings } from './shape-record.js';
import type { WorldLink } from './world-link.js';

export interface SceneParts {
  readonly link: WorldLink;
  readonly bodies: BodySet;
  readonly shapes: ReadonlyMap<number, ShapeRecord>;
  readonly constraints: ReadonlyMap<number, ConstraintRecord>;
  readonly events: CollisionEvents;
}

interface SavedRecord<Settings> {
  readonly key: number;
  readonly settings: Settings;
}

export interface SavedScene {
  readonly bodies: readonly (SavedRecord<BodySettings> & { readonly id: number })[];
  readonly shapes: readonly SavedRecord<ShapeSettings>[];
  readonly constraints: readonly SavedRecord<ConstraintSettings>[];
  readonly joints: readonly { readonly key: number; readonly id: number; readonly twist: number }[];
  readonly drives: readonly (readonly [key: number, drive: Drive])[];
  readonly touching: readonly TouchingPair[];
  readonly nodes: readonly SavedNode[];
  readonly characters: readonly SavedCharacter[];
  readonly speedLimits: readonly [linear: number, angular: number];
  /** Where nodes were drawn between the last two steps, and if that is not at the last, each body's pose before it. */
  readonly blend: number;
  readonly previous: readonly number[];
}

const LISTS = [
  'bodies',
  'shapes',
  'constraints',
  'joints',
  'drives',
  'touching',
  'nodes',
  'characters',
  'speedLimits',
  'previous',
] as const;

/** All changes have been flushed. */
export function saveScene({ link, bodies, shapes, constraints, events }: SceneParts): SavedScene {
  const previous: number[] = [];
  if (link.poses.blend < 1)
    for (const { slot } of bodies.byKey.values()) for (const value of link.poses.previous(slot)) previous.push(value);
  const pairs = [...constraints.values()].flatMap((constraint) => constraint.pairs);
  return {
    bodies: [...bodies.byKey.values()].map(({ key, body, settings }) => ({ key, id: body.id, settings })),
    shapes: [...shapes.values()].map(({ key, settings }) => ({ key, settings })),
    constraints: [...constraints.values()].map(({ key, settings }) => ({ key, settings })),
    joints: pairs.map(({ key, joint, twist }) => ({ key, id: joint?.id ?? 0, twist })),
    drives: Array.from(bodies.drives.drives, ([{ key }, drive]) => [key, drive] as const),
    touching: events.pairs,
    nodes: saveNodes(bodies, link.poses),
    characters: saveCharacters(bodies),
    speedLimits: [link.maxSpeed, link.maxSpin],
    blend: link.poses.blend,
    previous,
  };
}

export function checkSavedScene(given: unknown): SavedScene {
  checkObject('snapshot.scene', given);
  const saved = given as SavedScene;
  for (const list of LISTS) if (!Array.isArray(saved[list])) refuse(`snapshot.scene.${list}`, 'a list', saved[list]);
  return saved;
}

/** Restores the link's world, which may be a new one, and ties each record to what it was there. */
export function restoreScene(parts: SceneParts, world: Snapshot, saved: SavedScene): void {
  const { link, bodies, events } = parts;
  const newer = statesOfNewer(bodies, saved);
  link.world.restore(world);
  for (const { key, settings } of saved.shapes) restoreShape(parts, key, settings);
  const unmatched = restoreBodies(parts, saved);
  // The world has the settings already.
  link.pendingBodies.clear();
  for (const record of unmatched) record.shapeChanged();
  for (const [record, state] of newer) record.reenter(state);
  restoreConstraints(parts, saved);

  const { drives } = bodies.drives;
  for (const record of drives.keys()) if (!newer.has(record)) drives.delete(record);
  for (const [key, drive] of saved.drives) {
    const record = bodies.byKey.get(key);
    if (record) drives.set(record, drive);
  }
  events.pairs = saved.touching;
  [link.maxSpeed, link.maxSpin] = saved.speedLimits;
}

/** Of the bodies that were made after the snapshot, which the world is about to remove. */
function statesOfNewer({ byKey }: BodySet, saved: SavedScene): Map<BodyRecord, BodyState> {
  const states = new Map<BodyRecord, BodyState>();
  if (saved.bodies.length === byKey.size && saved.bodies.every(({ key }) => byKey.has(key))) return states;
  const known = new Set(saved.bodies.map(({ key }) => key));
  for (const record of byKey.values()) {
    if (known.has(record.key)) continue;
    const { position, rotation, velocity, angularVelocity } = record.body;
    states.set(record, { position, rotation, velocity, angularVelocity });
  }
  return states;
}

/** Through Babylon's own setters where it keeps a copy of a setting. A child that has been disposed of stays gone. */
function restoreShape({ shapes }: SceneParts, key: number, settings: ShapeSettings): void {
  const record = shapes.get(key);
  if (!record || sameData(record.settings, settings)) return;
  const find = (child: number): ShapeRecord | undefined =>
    shapes.get(child) ?? record.children.find((each) => each.key === child);
  const placed = settings.children.filter((child) => find(child.key));
  record.physics.material = materialOf(settings.part);
  record.physics.isTrigger = settings.part.trigger;
  record.change(
    { ...settings, children: placed },
    placed.flatMap((child) => find(child.key) ?? []),
  );
}

/** Returns those whose shape of that time has been disposed of, and which keep the one that they have. */
function restoreBodies({ link, bodies, shapes }: SceneParts, saved: SavedScene): BodyRecord[] {
  const unmatched: BodyRecord[] = [];
  saved.bodies.forEach(({ key, id, settings }, i) => {
    const record = bodies.byKey.get(key);
    const body = link.world.getBody(id);
    if (!body) return;
    if (!record) return link.world.removeBody(body);
    record.bind(body);
    record.settle();
    if (saved.previous.length > 0) link.poses.previous(record.slot).set(saved.previous.slice(7 * i, 7 * i + 7));
    if (sameData(record.settings, settings)) return;
    const { physics } = record;
    if (settings.shape !== record.settings.shape) {
      const shape = shapes.get(settings.shape);
      if (shape) physics.shape = shape.physics;
      else unmatched.push(record);
    }
    if (settings.motion !== record.settings.motion) {
      record.wasMoved = true;
      physics.disableSync = physics.numInstances === 0 && settings.motion === PhysicsMotionType.STATIC;
    }
    bodies.change(record, { ...settings, shape: record.settings.shape });
  });
  return unmatched;
}

function restoreConstraints({ link, constraints }: SceneParts, saved: SavedScene): void {
  for (const { key, settings } of saved.constraints) {
    const record = constraints.get(key);
    if (record) record.settings = settings;
  }
  const joints = new Map(saved.joints.map((joint) => [joint.key, joint]));
  for (const record of constraints.values()) {
    for (const pair of record.pairs) {
      const { id = 0, twist = 0 } = joints.get(pair.key) ?? {};
      joints.delete(pair.key);
      pair.joint = link.world.getJoint(id) ?? null;
      pair.twist = twist;
      if (!pair.joint) link.pendingConstraints.add(record);
    }
  }
  for (const { id } of joints.values()) {
    const disposed = link.world.getJoint(id);
    if (disposed) link.world.removeJoint(disposed);
  }
}
