/**
 * Orders an island's joints for the direct solver. An articulation is a set of joints that dynamic bodies connect. In
 * the post-order of a depth-first walk, the matrix of a chain, a tree or a ladder has a thin envelope, and is factored
 * in about linear time. One that is too meshed for that, such as a net, has its plain ball joints
 * iterated in bundles, and the rest cut into threads, which are solved in turn. In a heap the contacts are iterated
 * anyway, so a small articulation such as a ragdoll is bundled whole.
 */
import { Body } from '../../dynamics/body';
import { greater, lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { List } from '../../memory/list';
import { create, none } from '../../memory/records';
import { Cluster } from './cluster';
import { Joint, POINT, Role } from './joint';

/** An articulation is solved whole if a joint's row of the envelope spans no more joints than this, on average. */
const WIDEST_ENVELOPE = 10;
/** In a crowd, a loose, limp tree is bundled if it has no more joints than the first, nor masses that differ by more than the second. */
const MOST_BUNDLED = 24;
const BUNDLED_MASS_RATIO: f64 = 30;
/** Joints of the last colour may share a body. */
export const JOINT_COLOURS = 32;
const UNSEEN = -1;

@unmanaged
export class Articulations {
  /** Cluster by cluster. */
  joints: List<Joint>;
  /** Only the first `clusterCount` are in use. The rest keep their storage for later. */
  clusters: List<Cluster>;
  clusterCount: i32;
  /** Colour by colour, which is each one's mark. */
  bundled: List<Joint>;
  hasNet: bool;
  /** Σ w² over the joints of loops, where a row of the envelope spans w joints. Factoring costs that. */
  fill: i32;
  stack: List<Body>;
  meshed: List<Joint>;

  static create(): Articulations {
    const articulations = create<Articulations>();
    articulations.joints = create<List<Joint>>();
    articulations.clusters = create<List<Cluster>>();
    articulations.bundled = create<List<Joint>>();
    articulations.stack = create<List<Body>>();
    articulations.meshed = create<List<Joint>>();
    return articulations;
  }

  clear(): void {
    this.joints.clear();
    this.bundled.clear();
    this.hasNet = false;
    this.fill = 0;
    this.clusterCount = 0;
  }

  build(bodies: List<Body>, isCrowd: bool): void {
    this.clear();
    for (let i = 0; i < bodies.length; i++) {
      const body = bodies.at(i);
      body.mark = body.firstRow = UNSEEN;
      body.colours = 0;
      for (let k = 0; k < body.jointCount; k++) body.joints.at(k).mark = UNSEEN;
    }
    for (let i = 0; i < bodies.length; i++) {
      if (bodies.at(i).jointCount > 0 && bodies.at(i).mark === UNSEEN) this.addArticulation(bodies.at(i), isCrowd);
    }
    if (this.bundled.length > 0) this.sortBundled();
  }

  addArticulation(start: Body, isCrowd: bool): void {
    const joints = this.joints;
    const from = joints.length;
    const bodyCount = this.walk(start);
    if (joints.length === from) return;
    if (isCrowd && joints.length - from < bodyCount && this.isSimple(from)) {
      while (joints.length > from) this.addToBundles(joints.pop());
      return;
    }
    let anchors = 0;
    let envelope = 0;
    let fill = 0;
    for (let i = from; i < joints.length; i++) {
      const joint = joints.at(i);
      if (!joint.a.isDynamic || !joint.b.isDynamic) anchors = 1;
      const span = i - min(firstAt(joint.a, i), firstAt(joint.b, i));
      envelope += span;
      fill += span * span;
    }
    const hasLoop = joints.length - from >= bodyCount + anchors;
    const isWhole = envelope <= WIDEST_ENVELOPE * (joints.length - from);
    for (let i = from; i < joints.length; i++) joints.at(i).isInLoop = isWhole && hasLoop;
    if (isWhole && hasLoop) {
      this.weighLoop(from);
      this.fill += fill;
    }
    if (isWhole) this.addCluster(from, true);
    else this.cutIntoThreads(from);
  }

  isSimple(from: i32): bool {
    const joints = this.joints;
    if (joints.length - from > MOST_BUNDLED) return false;
    let lightest: f64 = 0;
    let heaviest = Infinity;
    for (let i = from; i < joints.length; i++) {
      const joint = joints.at(i);
      if (!fitsBundle(joint) || joint.isPowered || isWeld(joint)) return false;
      lightest = greater(lightest, greater(joint.a.inverseMass, joint.b.inverseMass));
      heaviest = lesser(heaviest, lesser(joint.a.inverseMass, joint.b.inverseMass));
    }
    return lightest < BUNDLED_MASS_RATIO * heaviest;
  }

  weighLoop(from: i32): void {
    const joints = this.joints;
    let inverseMass = Infinity;
    let inverseInertia = Infinity;
    for (let i = 2 * from; i < 2 * joints.length; i++) {
      const body = i & 1 ? joints.at(i >> 1).a : joints.at(i >> 1).b;
      if (body.inverseMass > 0) inverseMass = min(inverseMass, body.inverseMass);
      if (body.inverseInertia.trace > 0) inverseInertia = min(inverseInertia, body.inverseInertia.trace);
    }
    for (let i = from; i < joints.length; i++) {
      joints.at(i).loopInverseMass = inverseMass;
      joints.at(i).loopInverseInertia = inverseInertia;
    }
  }

  /** Lists a body's joints once all beyond it are done. Gives the number of bodies. A body's mark is its next joint. */
  walk(start: Body): i32 {
    const stack = this.stack;
    let count = 0;
    start.mark = 0;
    for (stack.push(start); stack.length > 0;) {
      const body = stack.at(stack.length - 1);
      if (body.mark < body.jointCount) {
        const joint = body.joints.at(body.mark++);
        const other = joint.other(body);
        if (!holds(joint) || !other.isDynamic || other.mark !== UNSEEN) continue;
        other.mark = 0;
        stack.push(other);
        continue;
      }
      stack.pop();
      count++;
      for (let k = 0; k < body.jointCount; k++) {
        const joint = body.joints.at(k);
        if (!holds(joint) || joint.mark !== UNSEEN) continue;
        joint.mark = 0;
        this.joints.push(joint);
      }
    }
    return count;
  }

  /** Each thread runs as straight as it can, which is the way that loads run, and meets no body twice. */
  cutIntoThreads(from: i32): void {
    const joints = this.joints;
    const meshed = this.meshed;
    meshed.clear();
    while (joints.length > from) {
      const joint = joints.pop();
      if (joint.coordinates === POINT && fitsBundle(joint)) {
        this.addToBundles(joint);
        this.hasNet = true;
      } else {
        meshed.push(joint);
      }
    }
    while (meshed.length > 0) {
      const first = meshed.pop();
      if (first.mark !== 0) continue;
      const start = joints.length;
      // Marks below UNSEEN name threads.
      const thread = UNSEEN - 1 - start;
      first.mark = first.a.mark = first.b.mark = thread;
      this.follow(first, first.a, thread);
      for (let low = start, high = joints.length - 1; low < high; low++, high--) {
        const swapped = joints.at(low);
        joints.put(low, joints.at(high));
        joints.put(high, swapped);
      }
      joints.push(first);
      this.follow(first, first.b, thread);
      this.addCluster(start, false);
    }
  }

  addToBundles(joint: Joint): void {
    const taken = joint.a.colours | joint.b.colours;
    const free = ~taken & (taken + 1);
    joint.a.colours |= free;
    joint.b.colours |= free;
    // Colours count from 1, as 0 marks a joint that no thread has taken yet.
    joint.mark = min(ctz(free) + 1, JOINT_COLOURS);
    this.bundled.push(joint);
  }

  sortBundled(): void {
    const unsorted = this.bundled;
    this.bundled = this.meshed;
    this.meshed = unsorted;
    for (let colour = 1; unsorted.length > 0; colour++) {
      let kept = 0;
      for (let i = 0; i < unsorted.length; i++) {
        if (unsorted.at(i).mark === colour) this.bundled.push(unsorted.at(i));
        else unsorted.put(kept++, unsorted.at(i));
      }
      unsorted.length = kept;
    }
  }

  follow(joint: Joint, body: Body, thread: i32): void {
    while (body.isDynamic) {
      const lever = localLever(joint, body, vec3());
      let straightest: f64 = 0;
      joint = none<Joint>();
      for (let k = 0; k < body.jointCount; k++) {
        const next = body.joints.at(k);
        if (next.mark !== 0 || (next.other(body).isDynamic && next.other(body).mark === thread)) continue;
        const bend = localLever(next, body, vec3()).dot(lever);
        if (bend > straightest) continue;
        straightest = bend;
        joint = next;
      }
      if (!joint) return;
      body = joint.other(body);
      joint.mark = body.mark = thread;
      this.joints.push(joint);
    }
  }

  addCluster(from: i32, isWhole: bool): void {
    if (this.clusterCount === this.clusters.length) this.clusters.push(Cluster.create());
    const cluster = this.clusters.at(this.clusterCount++);
    cluster.from = from;
    cluster.to = this.joints.length;
    cluster.isWhole = isWhole;
  }
}

/** @inline */
function fitsBundle(joint: Joint): bool {
  return joint.canBundle && !joint.isBreakable && joint.a.isDynamic && joint.b.isDynamic;
}

/** Iterations are slow to make a welded frame stiff. Locks are a joint's first rows, and a weld has six. */
function isWeld(joint: Joint): bool {
  return joint.rowCount >= 6 && joint.row(5).role === Role.Lock;
}

/** @inline */
function holds(joint: Joint): bool {
  return joint.isEnabled && joint.rowCount > 0;
}

/** The first place at which a body has been met, given that it is met at this one. */
export function firstAt(body: Body, place: i32): i32 {
  if (!body.isDynamic) return place;
  if (body.firstRow === UNSEEN) body.firstRow = place;
  return body.firstRow;
}

export function forgetFirst(joint: Joint): void {
  joint.a.firstRow = joint.b.firstRow = UNSEEN;
}

/** The direction from a body's centre of mass to its anchor or, where they coincide, to the other's. */
function localLever(joint: Joint, body: Body, out: Vec3): Vec3 {
  out.difference(joint.a === body ? joint.anchorA : joint.anchorB, body.localCenter);
  if (out.lengthSquared() === 0) body.frame.unrotate(out.difference(joint.other(body).center, body.center), out);
  return out.normalize();
}
