/**
 * The calls that every step makes, through Havok's C interface. Its JavaScript bindings allocate each vector of an
 * argument or a result in the wasm heap and copy it a number at a time, which takes longer than a ray does.
 */
import type { HP_BodyId, HP_CollectorId, HP_WorldId } from '@babylonjs/havok';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Havok } from './havok-module.js';

/** A call on one object, which reads or fills the struct at `address`. */
type StructCall = (id: bigint, address: number) => number;

/** What the module exports beside its bindings, and leaves out of its types. */
interface CInterface {
  readonly _malloc: (bytes: number) => number;
  readonly _free: (address: number) => void;
  readonly _HP_Body_GetQTransform: StructCall;
  readonly _HP_Body_GetLinearVelocity: StructCall;
  readonly _HP_Body_GetAngularVelocity: StructCall;
  readonly _HP_Body_SetLinearVelocity: StructCall;
  readonly _HP_Body_SetAngularVelocity: StructCall;
  readonly _HP_Body_GetActivationState: StructCall;
  readonly _HP_QueryCollector_GetNumHits: StructCall;
  readonly _HP_QueryCollector_GetCastRayResult: (collector: bigint, index: number, address: number) => number;
  readonly _HP_World_CastRayWithCollector: (world: bigint, collector: bigint, address: number) => number;
}

/** In 4-byte words from the start of each struct. */
const POSE = { position: 0, rotation: 3 } as const;
const RAY = { from: 0, to: 3, layer: 6, mask: 7, triggers: 8, ignored: 10 } as const;
const RAY_HIT = { fraction: 0, body: 2, collider: 4, point: 10, normal: 13, triangle: 16 } as const;
/** Room for the largest of them. */
const STRUCT_BYTES = 128;
/** The value of `ActivationState.INACTIVE`. */
const INACTIVE = 1;

export interface RayScope {
  readonly layer: number;
  readonly mask: number;
  readonly triggers: boolean;
  readonly ignored: HP_BodyId;
}

export interface QueryContact {
  /** The low word of the body's handle. */
  readonly body: number;
  readonly collider: bigint;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly triangle: number;
}

/* oxlint-disable no-underscore-dangle -- Emscripten names its exports so. */
export class HavokCalls {
  private readonly havok: Havok & CInterface;
  /** Of the one struct that all calls share, in bytes and in words. The heap may grow, so no view of it is kept. */
  private readonly address: number;
  private readonly at: number;

  constructor(havok: Havok) {
    this.havok = havok as Havok & CInterface;
    this.address = this.havok._malloc(STRUCT_BYTES);
    this.at = this.address >>> 2;
  }

  /** Single precision leaves the rotation a little off unit length. */
  pose(body: HP_BodyId): [position: Vec3, rotation: Quat] {
    this.havok._HP_Body_GetQTransform(body[0], this.address);
    const floats = this.havok.HEAPF32;
    const at = this.at + POSE.rotation;
    return [this.vector(POSE.position), quat.normalize([floats[at], floats[at + 1], floats[at + 2], floats[at + 3]])];
  }

  velocity(body: HP_BodyId): Vec3 {
    this.havok._HP_Body_GetLinearVelocity(body[0], this.address);
    return this.vector(0);
  }

  angularVelocity(body: HP_BodyId): Vec3 {
    this.havok._HP_Body_GetAngularVelocity(body[0], this.address);
    return this.vector(0);
  }

  setVelocities(body: HP_BodyId, linear: Vec3, angular: Vec3): void {
    const { havok, address, at } = this;
    vec3.write(havok.HEAPF32, at, linear);
    havok._HP_Body_SetLinearVelocity(body[0], address);
    vec3.write(havok.HEAPF32, at, angular);
    havok._HP_Body_SetAngularVelocity(body[0], address);
  }

  isInactive(body: HP_BodyId): boolean {
    this.havok._HP_Body_GetActivationState(body[0], this.address);
    return this.havok.HEAP32[this.at] === INACTIVE;
  }

  castRay(world: HP_WorldId, collector: HP_CollectorId, from: Vec3, to: Vec3, scope: RayScope): void {
    const { havok, at } = this;
    vec3.write(havok.HEAPF32, at + RAY.from, from);
    vec3.write(havok.HEAPF32, at + RAY.to, to);
    havok.HEAP32[at + RAY.layer] = scope.layer;
    havok.HEAP32[at + RAY.mask] = scope.mask;
    havok.HEAP32[at + RAY.triggers] = Number(scope.triggers);
    havok.HEAPU64[(at + RAY.ignored) / 2] = scope.ignored[0];
    havok._HP_World_CastRayWithCollector(world[0], collector[0], this.address);
  }

  countHits(collector: HP_CollectorId): number {
    this.havok._HP_QueryCollector_GetNumHits(collector[0], this.address);
    return this.havok.HEAP32[this.at];
  }

  /** `fraction` is of the ray's length. */
  rayHit(collector: HP_CollectorId, index: number): QueryContact & { readonly fraction: number } {
    const { havok, at } = this;
    havok._HP_QueryCollector_GetCastRayResult(collector[0], index, this.address);
    return {
      fraction: havok.HEAPF32[at + RAY_HIT.fraction],
      body: havok.HEAP32[at + RAY_HIT.body],
      collider: havok.HEAPU64[(at + RAY_HIT.collider) / 2],
      point: this.vector(RAY_HIT.point),
      normal: this.vector(RAY_HIT.normal),
      triangle: havok.HEAP32[at + RAY_HIT.triangle],
    };
  }

  dispose(): void {
    this.havok._free(this.address);
  }

  private vector(word: number): Vec3 {
    const floats = this.havok.HEAPF32;
    const at = this.at + word;
    return [floats[at], floats[at + 1], floats[at + 2]];
  }
}
