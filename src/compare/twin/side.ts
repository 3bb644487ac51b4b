/** What is read from one solver's side of a twin run. It knows worlds and bodies, and nothing of what drives them. */
import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, Hit, World } from '../../physics/world.js';

export interface TwinSide {
  readonly world: World;
  /** The body that is compared. */
  readonly body: Body;
  /** In metres. */
  readonly rideHeight: number;
  readonly stepMilliseconds: number;
  /** For a body that rides on a surface without touching it. Asked only at the moment of divergence. */
  readonly surface?: () => Hit | null;
}

/** What the body was touching (`contact`), or riding above (`surface`). */
export interface Touch {
  readonly kind: 'contact' | 'surface';
  /** Of the other body. */
  readonly name: string;
  readonly id: number;
  readonly point: Vec3;
  /** Out of the other body. */
  readonly normal: Vec3;
  /** In N s. 0 for a surface. */
  readonly impulse: number;
}

export interface SideReading {
  /** In m/s. */
  readonly speed: number;
  readonly rideHeight: number;
  /** In joules: of travel, of spin, and of height above the origin. */
  readonly energy: number;
  readonly stepMilliseconds: number;
  /** The strongest in this step. */
  readonly contact: Touch | null;
}

/** E = ½ m v² + ½ ω·Iω − m g·x. Height counts in full even for a body whose controller supplies its gravity. */
export function energyOf(body: Body, gravity: Vec3): number {
  const { mass, velocity, rotation } = body;
  const spin = quat.unrotate(rotation, body.angularVelocity);
  const center = vec3.add(body.position, quat.rotate(rotation, body.centerOfMass));
  const kinetic = (mass * vec3.dot(velocity, velocity) + vec3.dot(spin, mat3.apply(body.inertia, spin))) / 2;
  return kinetic - mass * vec3.dot(gravity, center);
}

export function readSide({ world, body, rideHeight, stepMilliseconds }: TwinSide): SideReading {
  const speed = vec3.length(body.velocity);
  return {
    speed,
    rideHeight,
    energy: energyOf(body, world.gravity),
    stepMilliseconds,
    contact: contactOf(world, body),
  };
}

export function surfaceOf(side: TwinSide): Touch | null {
  const hit = side.surface?.();
  return hit ? touchOf('surface', hit.body, hit.point, hit.normal, 0) : null;
}

function contactOf(world: World, body: Body): Touch | null {
  const contacts = world.contacts(body).filter(({ trigger }) => !trigger);
  if (contacts.length === 0) return null;
  const { a, b, point, normal, impulse } = contacts.reduce((best, it) => (it.impulse > best.impulse ? it : best));
  return touchOf('contact', a === body ? b : a, point, a === body ? normal : vec3.negate(normal), impulse);
}

function touchOf(kind: Touch['kind'], { name, id }: Body, point: Vec3, normal: Vec3, impulse: number): Touch {
  return { kind, name: name || `body ${id}`, id, point, normal, impulse };
}
