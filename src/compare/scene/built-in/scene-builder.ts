/** What the built-in scenes are made with: coloured parts, put together into bodies and joints. */
import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { BodyOptions } from '../../../physics/body.js';
import type { Shape } from '../../../physics/shape.js';
import type { PhysicsScene, SceneBody, SceneJoint } from '../physics-scene.js';

export interface ColoredScene extends PhysicsScene {
  /** For each body, a `#rrggbb` or `#rrggbbaa` for each of its parts. */
  readonly colors: readonly (readonly string[])[];
}

export interface BuiltInScene {
  /** For the command and the page's address. */
  readonly name: string;
  readonly title: string;
  readonly about: string;
  /** How long it takes to play out. */
  readonly seconds: number;
  /** In radians: the side that it is best seen from. */
  readonly view: { readonly yaw: number; readonly pitch: number };
  build(): ColoredScene;
}

export interface Part {
  readonly shape: Shape;
  readonly color: string;
  readonly position?: Vec3;
  readonly rotation?: Quat;
}

/** Amber and cyan belong to the solvers. */
export const COLORS = {
  floor: '#39335f',
  frame: '#7268b8',
  steel: '#b9bdd6',
  iron: '#34344a',
  white: '#f4f1ff',
  red: '#ff4d6d',
  pink: '#ff8ad8',
  violet: '#a875ff',
  blue: '#5b7dff',
  green: '#5fdc8b',
  glass: '#dcd6ff14',
} as const;

const GRADIENT = [COLORS.red, COLORS.pink, COLORS.violet, COLORS.blue, COLORS.green];

/** From red at 0 to green at 1. */
export function gradient(share: number): string {
  const place = share * (GRADIENT.length - 1);
  const [from, to] = [GRADIENT[Math.floor(place)], GRADIENT[Math.ceil(place)]];
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [from, to].map((color) => Number.parseInt(color.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * (place % 1));
  });
  return `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

export function box(size: Vec3, color: string, position?: Vec3): Part {
  return { shape: { type: 'box', halfExtents: vec3.scale(size, 0.5) }, color, position };
}

export function ball(radius: number, color: string, position?: Vec3): Part {
  return { shape: { type: 'sphere', radius }, color, position };
}

/** A cylinder that lies along Z. */
export function roller(radius: number, length: number, color: string, position?: Vec3): Part {
  const shape = { type: 'cylinder', radius, halfHeight: length / 2 } as const;
  return { shape, color, position, rotation: quat.layYAlong(vec3.Z) };
}

/** A board whose upper face runs between two points that have the same z. */
export function plank(from: Vec3, to: Vec3, width: number, color: string, thickness = 0.12): Part {
  const rotation = quat.between(vec3.X, vec3.normalize(from[0] < to[0] ? vec3.sub(to, from) : vec3.sub(from, to)));
  const position = vec3.add(vec3.lerp(from, to, 0.5), quat.rotate(rotation, [0, -thickness / 2, 0]));
  return { ...box([vec3.distance(from, to), thickness, width], color, position), rotation };
}

export class SceneBuilder {
  private readonly bodies: SceneBody[] = [];
  private readonly joints: SceneJoint[] = [];
  private readonly colors: string[][] = [];

  /** Returns the body's place in the scene. */
  add(name: string, position: Vec3, parts: readonly Part[], options: Omit<BodyOptions, 'shape'> = {}): number {
    const children = parts.map(({ shape, position, rotation }) => ({ shape, position, rotation }));
    const [first] = parts;
    const shape: Shape =
      parts.length === 1 && !first.position && !first.rotation ? first.shape : { type: 'compound', children };
    this.colors.push(parts.map(({ color }) => color));
    return this.bodies.push({ options: { name, shape, position, ...options }, node: null }) - 1;
  }

  /** A static body, whose parts are placed in the world. */
  fix(name: string, parts: readonly Part[], options: Omit<BodyOptions, 'shape'> = {}): number {
    return this.add(name, vec3.ZERO, parts, { motion: 'static', friction: 0.8, ...options });
  }

  /** Its top is at y = 0. It leaves room to ride the board. */
  floor(): void {
    this.add('Floor', [0, -0.5, 0], [box([120, 1, 120], COLORS.floor)], { motion: 'static', friction: 0.8 });
  }

  join(a: number, b: number | null, options: SceneJoint['options']): void {
    this.joints.push({ a, b, options, node: null });
  }

  finish(): ColoredScene {
    return { gravity: [0, -9.8, 0], bodies: this.bodies, joints: this.joints, warnings: [], colors: this.colors };
  }
}
