/** What a player has done to a drive's world: dropped bodies, the grab that drags one, and materials. */
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { refuse } from '../../core/checks.js';
import type { Shape } from '../../physics/shape.js';
import type { Body, BodyDefinition, World } from '../../physics/world.js';
import type { Track } from '../../track/track.js';
import { addAssembly, partsAt } from './assemblies.js';
import type { AssemblyName, Site } from './assemblies.js';
import { drag, joinedMass } from './drag.js';
import type { Grab } from './drag.js';
import type { SavedVehicle } from '../vehicle.js';
import { BALL_FRICTION } from '../../vehicles/ball/rolling-ball.js';

export const DROP_SHAPES = ['ball', 'box', 'capsule'] as const;
export type DropShape = (typeof DROP_SHAPES)[number];
/** `track` is all that is fixed, `props` all that is loose, and `ball` the driven ball. */
export const MATERIAL_TARGETS = ['track', 'props', 'ball'] as const;
export type MaterialTarget = (typeof MATERIAL_TARGETS)[number];

export interface Material {
  readonly friction: number;
  readonly restitution: number;
  readonly rollingResistance: number;
}

/** Only what has been changed. It also holds for bodies that come later. */
export type Materials = Readonly<Record<MaterialTarget, Partial<Material>>>;

export const NO_MATERIALS: Materials = { track: {}, props: {}, ball: {} };
/** What holds until it is changed. A track's own props may say otherwise. */
export const DEFAULT_MATERIALS: Readonly<Record<MaterialTarget, Material>> = {
  track: { friction: BALL_FRICTION, restitution: 0, rollingResistance: 0 },
  props: { friction: 0.5, restitution: 0, rollingResistance: 0 },
  ball: { friction: BALL_FRICTION, restitution: 0, rollingResistance: 0 },
};

/** One more than this takes the oldest away. */
export const MAX_DROPPED = 500;
/** A drop into more bodies than this is refused. Bodies inside one another cost a solver the square of their number. */
export const MAX_DROP_OVERLAPS = 32;
/** In kg/m³: light enough for a vehicle to scatter. */
const DROP_DENSITY = 20;
/** In metres beyond the track's bounds. A dropped body this far out is taken away, or it would fall for ever. */
const GONE_DISTANCE = 1000;

export type SandboxAction =
  /** `size` is the greatest width in metres, 1 by default. */
  | {
      readonly type: 'add';
      readonly shape: DropShape;
      readonly position: Vec3;
      readonly size?: number;
      readonly mass?: number;
      readonly rotation?: Quat;
      readonly velocity?: Vec3;
    }
  | ({ readonly type: 'assemble'; readonly assembly: AssemblyName } & Site)
  | ({ readonly type: 'grab' } & Grab)
  | { readonly type: 'move'; readonly target: Vec3 }
  /** The body flies on as it was moving, or at `velocity`. */
  | { readonly type: 'release'; readonly velocity?: Vec3 }
  /** Takes away the dropped bodies, and leaves the track's props. */
  | { readonly type: 'clear' }
  | { readonly type: 'gravity'; readonly gravity: Vec3 }
  | ({ readonly type: 'material'; readonly target: MaterialTarget } & Partial<Material>);

export interface Sandbox {
  /** The ids of the dropped bodies, oldest first. */
  readonly dropped: readonly number[];
  /** The id of the last one dropped, or 0. */
  readonly lastId: number;
  readonly grab: Grab | null;
  readonly materials: Materials;
}

export const NEW_SANDBOX: Sandbox = { dropped: [], lastId: 0, grab: null, materials: NO_MATERIALS };

type Vehicles = readonly Pick<SavedVehicle, 'kind' | 'id'>[];

export function dropShape(shape: DropShape, size = 1): Shape {
  const half = size / 2;
  if (shape === 'ball') return { type: 'sphere', radius: half };
  if (shape === 'box') return { type: 'box', halfExtents: [half, half, half] };
  return { type: 'capsule', radius: half / 2, halfHeight: half / 2 };
}

/** The changes that hold for one body. */
export function materialOf(body: BodyDefinition, vehicles: Vehicles, materials: Materials): Partial<Material> {
  const vehicle = vehicles.find(({ id }) => id === body.id);
  if (vehicle) return vehicle.kind === 'ball' ? materials.ball : {};
  return body.motion === 'dynamic' ? materials.props : materials.track;
}

export function applyMaterials(world: World, vehicles: Vehicles, materials: Materials): void {
  for (const body of world.bodies) {
    const changes = materialOf(body, vehicles, materials);
    if (Object.keys(changes).length > 0) body.setProperties(changes);
  }
}

/** A body that has gone is not refused: it may have been lost on this solver and not on the one where it was picked. */
export function checkGrab({ lastId }: Sandbox, world: World, id: number): void {
  const body = world.getBody(id);
  if (body ? body.motion !== 'dynamic' : id > lastId) refuse('id', 'the id of a loose body', id);
}

export function checkDrop(world: World, action: Extract<SandboxAction, { type: 'add' | 'assemble' }>): void {
  const parts =
    action.type === 'add'
      ? [{ ...action, shape: dropShape(action.shape, action.size) }]
      : partsAt(action.assembly, action);
  const met = new Set(parts.flatMap(({ shape, position, rotation }) => world.overlap(shape, position, rotation)));
  if (met.size > MAX_DROP_OVERLAPS) {
    refuse('position', `a place inside at most ${MAX_DROP_OVERLAPS} other bodies`, action.position);
  }
}

/** Changes the world, and returns the sandbox that goes with it. */
export function useSandbox(sandbox: Sandbox, world: World, vehicles: Vehicles, action: SandboxAction): Sandbox {
  const { grab, dropped, materials } = sandbox;
  switch (action.type) {
    case 'add': {
      const { shape, size, mass, position, rotation, velocity } = action;
      const form = { name: `dropped ${shape}`, shape: dropShape(shape, size), mass, density: DROP_DENSITY };
      return withDropped(sandbox, world, [
        world.addBody({ ...form, position, rotation, velocity, ...materials.props }),
      ]);
    }
    case 'assemble':
      return withDropped(sandbox, world, addAssembly(world, action.assembly, action, materials.props));
    case 'grab': {
      const { id, anchor, target } = action;
      checkGrab(sandbox, world, id);
      return { ...sandbox, grab: world.getBody(id) ? { id, anchor, target } : null };
    }
    case 'move':
      return { ...sandbox, grab: grab && { ...grab, target: action.target } };
    case 'release': {
      const body = grab && world.getBody(grab.id);
      if (body && action.velocity) body.applyImpulse(vec3.scale(vec3.sub(action.velocity, body.velocity), body.mass));
      return { ...sandbox, grab: null };
    }
    case 'clear':
      return remove(sandbox, world, dropped);
    case 'gravity':
      world.setGravity(action.gravity);
      return sandbox;
    case 'material': {
      const { type: _, target, ...given } = action;
      const changes = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
      applyMaterials(world, vehicles, { ...NO_MATERIALS, [target]: changes });
      return { ...sandbox, materials: { ...materials, [target]: { ...materials[target], ...changes } } };
    }
  }
}

/** Call once before each `world.step(dt)`. */
export function pullGrabbed({ grab }: Sandbox, world: World, dt: number): void {
  const body = grab && world.getBody(grab.id);
  if (body) drag(body, grab, joinedMass(world, body), dt);
}

export function removeStrays(sandbox: Sandbox, world: World, { bounds: { min, max } }: Track): Sandbox {
  const isFar = (value: number, axis: number): boolean =>
    value < min[axis] - GONE_DISTANCE || value > max[axis] + GONE_DISTANCE;
  return remove(
    sandbox,
    world,
    sandbox.dropped.filter((id) => world.getBody(id)?.position.some(isFar)),
  );
}

function withDropped(sandbox: Sandbox, world: World, bodies: readonly Body[]): Sandbox {
  const dropped = [...sandbox.dropped, ...bodies.map(({ id }) => id)];
  return remove({ ...sandbox, dropped, lastId: dropped[dropped.length - 1] }, world, dropped.slice(0, -MAX_DROPPED));
}

function remove(sandbox: Sandbox, world: World, ids: readonly number[]): Sandbox {
  if (ids.length === 0) return sandbox;
  const gone = new Set(ids);
  for (const body of world.bodies) if (gone.has(body.id)) world.removeBody(body);
  const grab = sandbox.grab && gone.has(sandbox.grab.id) ? null : sandbox.grab;
  return { ...sandbox, grab, dropped: sandbox.dropped.filter((id) => !gone.has(id)) };
}
