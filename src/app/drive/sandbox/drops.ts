/** Where dropped bodies go: over the surface ahead of the vehicle, whichever way up that is, and clear of all else. */
import { frameRotation } from '../../../camera/view-frame.js';
import type { ViewFrame } from '../../../camera/view-frame.js';
import { toWorld } from '../../../core/math/pose.js';
import { partsAt } from '../../../drive/sandbox/assemblies.js';
import type { AssemblyName } from '../../../drive/sandbox/assemblies.js';
import { dropShape } from '../../../drive/sandbox/sandbox.js';
import type { DropShape } from '../../../drive/sandbox/sandbox.js';
import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import type { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Shape } from '../../../physics/shape.js';
import type { World } from '../../../physics/world.js';
import { fixedHit } from './picking.js';

export const PATTERNS = ['one', 'shower', 'stack', 'throw'] as const;
export type Pattern = (typeof PATTERNS)[number];

export interface Placement {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly velocity?: Vec3;
}

/** In metres: the greatest width of each. */
export const DROP_SIZES: Readonly<Record<DropShape, number>> = { ball: 1, box: 0.9, capsule: 1.6 };
/** In the vehicle's frame: where a thrown body starts, in metres, and what it adds to the vehicle's velocity, in m/s. */
const THROW = { from: [0, 1, 2.8], velocity: [0, 2, 22] } as const;

/** The site lies this many metres ahead, plus what the vehicle covers in this many seconds, up to a limit in metres. */
const [LEAD, LEAD_TIME, MAX_LEAD] = [7, 0.8, 45];
/** In metres: the walk to the site goes in such strides, this high, and sees a surface this far below. */
const [STRIDE, WALK_HEIGHT, WALK_REACH] = [1, 1, 6];
/** The cosine of the most that the walk may bend, as in a loop, and still end in the chase camera's view. */
const MIN_ALIGNMENT = 0.8;
/** In metres: how far the walk stops short of a wall. */
const WALL_GAP = 2.5;
/** In metres. Further apart than this, no two bodies touch however they are turned. */
const CELL = 1.65;
/** In metres: the air between the bodies of a stack, so that none starts in overlap. */
const GAP = 0.02;
/** In metres: the height of a loose drop, and how far it strays sideways so that no two balance on each other. */
const [DROP_HEIGHT, SCATTER] = [2.2, 0.25];
/** In metres, in the site's frame: where a drop goes instead if its place is taken, best first. */
const SHIFTS: readonly Vec3[] = [0, 1, 2, 3, -1].flatMap((z) => [0, 1, -1].map((x): Vec3 => [x * CELL, 0, z * CELL]));
/** In metres: lifts that are tried at each place, as a stack's corners would dig into a surface that curves up. */
const LIFTS = [0, 0.15, 0.5];

/** Walks ahead along the surface, or straight on where there is none. The site's Y is the surface's normal. */
function findSite(world: World, frame: ViewFrame): Placement {
  const lead = Math.min(LEAD + LEAD_TIME * Math.max(vec3.dot(frame.velocity, frame.forward), 0), MAX_LEAD);
  let { position, forward, up } = frame;
  let supported: Placement | null = null;
  for (let walked = 0; walked < lead && vec3.dot(forward, frame.forward) > MIN_ALIGNMENT; walked += STRIDE) {
    const wall = fixedHit(world, position, forward, STRIDE + WALL_GAP);
    if (wall && -vec3.dot(wall.normal, forward) > MIN_ALIGNMENT) break;
    position = vec3.addScaled(position, forward, STRIDE);
    const below = fixedHit(world, position, vec3.negate(up), WALK_REACH);
    if (!below) continue;
    up = below.normal;
    forward = vec3.normalize(vec3.reject(forward, up), forward);
    position = vec3.addScaled(below.point, up, WALK_HEIGHT);
    if (walked + STRIDE >= LEAD) supported = { position: below.point, rotation: quat.facing(forward, up) };
  }
  return supported ?? { position: vec3.addScaled(position, up, -WALK_HEIGHT), rotation: quat.facing(forward, up) };
}

const count = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** In the site's frame: a column of balls, a pyramid of boxes, or a crib of capsules. */
function stack(shape: DropShape): Placement[] {
  const half = DROP_SIZES[shape] / 2;
  const height = (row: number, reach: number): number => GAP + reach + row * (2 * reach + GAP);
  const rotation = quat.IDENTITY;
  if (shape === 'ball') return count(4).map((row) => ({ position: [0, height(row, half), 0], rotation }));
  if (shape === 'box') {
    const pitch = 2 * (half + GAP);
    return count(4).flatMap((row) =>
      count(4 - row).map((i) => ({ position: [(i - (3 - row) / 2) * pitch, height(row, half), 0], rotation })),
    );
  }
  return count(4).flatMap((row) =>
    [-(half / 2 + GAP), half / 2 + GAP].map((side): Placement => {
      const [along, across] = row % 2 ? [vec3.X, vec3.Z] : [vec3.Z, vec3.X];
      const position = vec3.addScaled([0, height(row, half / 2), 0], across, side);
      return { position, rotation: quat.between(vec3.Y, along) };
    }),
  );
}

function layOut(shape: DropShape, pattern: Pattern, random: Random): Placement[] {
  if (pattern === 'stack') return stack(shape);
  const pitch = CELL + 2 * SCATTER;
  const cells =
    pattern === 'one'
      ? [vec3.ZERO]
      : count(12).map((i): Vec3 => [(i % 3) - 1, Math.floor(i / 6), Math.floor(i / 3) % 2]);
  return cells.map((cell) => ({
    position: vec3.addScaled(vec3.add([0, DROP_HEIGHT, 0], random.inCube(SCATTER)), cell, pitch),
    rotation: random.rotation(),
  }));
}

function placeThrow(world: World, frame: ViewFrame, solid: Shape, random: Random): Placement[] {
  const heading = frameRotation(frame);
  const line = quat.rotate(heading, THROW.from);
  const [position, rotation] = [vec3.add(frame.position, line), random.rotation()];
  if (fixedHit(world, frame.position, vec3.normalize(line), vec3.length(line))) return [];
  if (world.overlap(solid, position, rotation).length > 0) return [];
  return [{ position, rotation, velocity: vec3.add(frame.velocity, quat.rotate(heading, THROW.velocity)) }];
}

/** In metres: how high a jointed thing is put down, so that it falls into place. */
const ASSEMBLY_LIFTS: Readonly<Record<AssemblyName, number>> = { ragdoll: 1, 'wrecking-ball': 0, cart: 0.3 };
/** A ragdoll that landed upright would stay standing on its straight legs. */
const RAGDOLL_LEAN = quat.fromRotationVector([0.35, 0, 0.15]);

/** Null if there is no room for it. */
export function placeAssembly(world: World, frame: ViewFrame, assembly: AssemblyName): Placement | null {
  const { position, rotation } = findSite(world, frame);
  const shifts = SHIFTS.flatMap((shift) =>
    LIFTS.map((lift) => vec3.addScaled(shift, vec3.Y, ASSEMBLY_LIFTS[assembly] + lift)),
  );
  const turn = assembly === 'ragdoll' ? quat.multiply(rotation, RAGDOLL_LEAN) : rotation;
  const sites = shifts.map((shift) => ({ position: vec3.add(position, quat.rotate(rotation, shift)), rotation: turn }));
  const fits = (site: Placement): boolean =>
    partsAt(assembly, site).every((part) => world.overlap(part.shape, part.position, part.rotation).length === 0);
  return sites.find(fits) ?? null;
}

/** As much of the pattern as there is room for, which may be none. */
export function placeDrop(
  world: World,
  frame: ViewFrame,
  shape: DropShape,
  pattern: Pattern,
  random: Random,
): Placement[] {
  const solid = dropShape(shape, DROP_SIZES[shape]);
  if (pattern === 'throw') return placeThrow(world, frame, solid, random);
  const site = findSite(world, frame);

  const eye = toWorld(site, [0, WALK_HEIGHT, 0]);
  const fits = ({ position, rotation }: Placement): boolean => {
    const line = vec3.sub(position, eye);
    const hidden = fixedHit(world, eye, vec3.normalize(line, vec3.Y), vec3.length(line));
    return !hidden && world.overlap(solid, position, rotation).length === 0;
  };
  const layout = layOut(shape, pattern, random);
  let best: Placement[] = [];
  for (const shift of SHIFTS) {
    for (const lift of LIFTS) {
      const placed = layout
        .map(({ position, rotation }) => ({
          position: toWorld(site, vec3.addScaled(vec3.add(position, shift), vec3.Y, lift)),
          rotation: quat.multiply(site.rotation, rotation),
        }))
        .filter(fits);
      if (placed.length === layout.length) return placed;
      if (placed.length > best.length) best = placed;
    }
  }
  return best;
}
