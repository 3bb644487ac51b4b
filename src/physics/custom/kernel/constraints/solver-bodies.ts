/**
 * The solver's own copy of an island's bodies: for each a record of its velocity and spin, and one of its inverse mass
 * and inertia. Both are eight numbers long, so that four of them turn into lanes by two transposes.
 */
import { Body } from '../dynamics/body';
import { Vec3 } from '../math/vec3';
import { add, Lanes3, loadNumber, mul, mulAdd, numberBytes, storeNumber } from './lanes';

/** @inline */
export function recordBytes<V>(): usize {
  return numberBytes<V>() << 3;
}

/** The velocities of the bodies on one side of a bundle. */
@unmanaged
export class Velocities<V> {
  @inline get linear(): Lanes3<V> {
    return changetype<Lanes3<V>>(this);
  }

  @inline get angular(): Lanes3<V> {
    return changetype<Lanes3<V>>(changetype<usize>(this) + 3 * sizeof<V>());
  }
}

/** Their inverse masses and inertia tensors. */
@unmanaged
export class Masses<V> {
  inverseMass: V;
  xx: V;
  yy: V;
  zz: V;
  xy: V;
  xz: V;
  yz: V;
  /** Not 0 if the tensor has turned since the bundle was prepared. */
  isStale: V;

  @inline spinX(x: V, y: V, z: V): V {
    return mulAdd<V>(mulAdd<V>(mul<V>(this.xx, x), this.xy, y), this.xz, z);
  }

  @inline spinY(x: V, y: V, z: V): V {
    return mulAdd<V>(mulAdd<V>(mul<V>(this.xy, x), this.yy, y), this.yz, z);
  }

  @inline spinZ(x: V, y: V, z: V): V {
    return mulAdd<V>(mulAdd<V>(mul<V>(this.xz, x), this.yz, y), this.zz, z);
  }

  /** The spin that an angular impulse gives. */
  @inline spin(v: Lanes3<V>, out: Lanes3<V>): Lanes3<V> {
    return out.set(this.spinX(v.x, v.y, v.z), this.spinY(v.x, v.y, v.z), this.spinZ(v.x, v.y, v.z));
  }
}

export const STALE_INDEX = 7;

export function writeMasses<V>(record: usize, body: Body, isStale: bool): void {
  const tensor = body.worldInverseInertia;
  storeNumber<V>(record, 0, body.inverseMass);
  storeNumber<V>(record, 1, tensor.xx);
  storeNumber<V>(record, 2, tensor.yy);
  storeNumber<V>(record, 3, tensor.zz);
  storeNumber<V>(record, 4, tensor.xy);
  storeNumber<V>(record, 5, tensor.xz);
  storeNumber<V>(record, 6, tensor.yz);
  storeNumber<V>(record, STALE_INDEX, f64(isStale));
}

/** @inline */
export function writeVector<V>(record: usize, index: i32, v: Vec3): void {
  storeNumber<V>(record, index, v.x);
  storeNumber<V>(record, index + 1, v.y);
  storeNumber<V>(record, index + 2, v.z);
}

/** @inline */
export function readVector<V>(record: usize, index: i32, out: Vec3): Vec3 {
  return out.set(loadNumber<V>(record, index), loadNumber<V>(record, index + 1), loadNumber<V>(record, index + 2));
}

/** @inline */
function lowHalves(a: v128, b: v128): v128 {
  return f32x4.shuffle(a, b, 0, 1, 4, 5);
}

/** @inline */
function highHalves(a: v128, b: v128): v128 {
  return f32x4.shuffle(a, b, 2, 3, 6, 7);
}

/** @inline */
function zipLow(a: v128, b: v128): v128 {
  return f32x4.shuffle(a, b, 0, 4, 1, 5);
}

/** @inline */
function zipHigh(a: v128, b: v128): v128 {
  return f32x4.shuffle(a, b, 2, 6, 3, 7);
}

/**
 * Turns the records at four offsets into lanes at `out`, and gives where the lanes are. One lane needs no copy.
 * @inline
 */
export function gather<V>(table: usize, offsets: usize, out: usize, allEight: bool): usize {
  if (!isVector<V>()) return table + load<u32>(offsets);
  const p = table + load<u32>(offsets);
  const q = table + load<u32>(offsets, 4);
  const r = table + load<u32>(offsets, 8);
  const s = table + load<u32>(offsets, 12);
  transpose(v128.load(p), v128.load(q), v128.load(r), v128.load(s), out, true);
  transpose(v128.load(p, 16), v128.load(q, 16), v128.load(r, 16), v128.load(s, 16), out + 64, allEight);
  return out;
}

/** @inline */
function transpose(p: v128, q: v128, r: v128, s: v128, out: usize, allFour: bool): void {
  const first = zipLow(p, q);
  const second = zipLow(r, s);
  v128.store(out, lowHalves(first, second));
  v128.store(out, highHalves(first, second), 16);
  if (!allFour) return;
  const third = zipHigh(p, q);
  const fourth = zipHigh(r, s);
  v128.store(out, lowHalves(third, fourth), 32);
  v128.store(out, highHalves(third, fourth), 48);
}

/** @inline */
function addTo(address: usize, change: v128): void {
  v128.store(address, f32x4.add(v128.load(address), change));
}

/**
 * Adds each lane's change of velocity and spin to its record.
 * @inline
 */
export function scatter<V>(table: usize, offsets: usize, vx: V, vy: V, vz: V, wx: V, wy: V, wz: V): void {
  const p = table + load<u32>(offsets);
  if (isVector<V>()) {
    const q = table + load<u32>(offsets, 4);
    const r = table + load<u32>(offsets, 8);
    const s = table + load<u32>(offsets, 12);
    const first = zipLow(vx as v128, vy as v128);
    const second = zipLow(vz as v128, wx as v128);
    const third = zipHigh(vx as v128, vy as v128);
    const fourth = zipHigh(vz as v128, wx as v128);
    addTo(p, lowHalves(first, second));
    addTo(q, highHalves(first, second));
    addTo(r, lowHalves(third, fourth));
    addTo(s, highHalves(third, fourth));
    const low = zipLow(wy as v128, wz as v128);
    const high = zipHigh(wy as v128, wz as v128);
    const zero = f32x4.splat(0);
    addTo(p + 16, lowHalves(low, zero));
    addTo(q + 16, highHalves(low, zero));
    addTo(r + 16, lowHalves(high, zero));
    addTo(s + 16, highHalves(high, zero));
  } else {
    const linear = changetype<Velocities<V>>(p).linear;
    const angular = changetype<Velocities<V>>(p).angular;
    linear.set(add<V>(linear.x, vx), add<V>(linear.y, vy), add<V>(linear.z, vz));
    angular.set(add<V>(angular.x, wx), add<V>(angular.y, wy), add<V>(angular.z, wz));
  }
}
