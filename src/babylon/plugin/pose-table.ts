import type { Body, Pose } from '../../physics/world.js';

/** The numbers of a pose: position, and then rotation. */
const POSE = 7;
const SLOT = 2 * POSE;

/**
 * Each body's pose after the last step, and after the one before. They lie side by side in one array, as following
 * thousands of bodies costs little but the fetching of their memory.
 */
export class PoseTable {
  /** Where nodes are drawn between the last two steps. 1 is at the last. */
  blend = 1;
  private numbers = new Float64Array(0);
  /** For each slot its body, unless that is static. */
  private readonly moving: (Body | null)[] = [];
  private readonly free: number[] = [];
  private readonly blended = new Float64Array(POSE);

  /** Returns its slot. */
  add({ position, rotation }: Pose): number {
    const slot = this.free.pop() ?? this.append();
    this.numbers.set(position, slot);
    this.numbers.set(rotation, slot + 3);
    this.numbers.copyWithin(slot + POSE, slot, slot + POSE);
    return slot;
  }

  remove(slot: number): void {
    this.tie(slot, null);
    this.free.push(slot);
  }

  /** Names the body that a slot follows. Call it again when the body's motion has changed. */
  tie(slot: number, body: Body | null): void {
    this.moving[slot / SLOT] = body?.motion === 'static' ? null : body;
  }

  /**
   * Comes after each step. Returns the bodies that it moved further than `distance`, or turned by more than twice the
   * angle of `cosine`.
   */
  follow(distance: number, cosine: number): Body[] {
    const { numbers, moving } = this;
    const far: Body[] = [];
    for (let index = 0; index < moving.length; index++) {
      const body = moving[index];
      if (body === null) continue;
      const slot = SLOT * index;
      for (let i = slot; i < slot + POSE; i++) numbers[i + POSE] = numbers[i];
      body.readPose(numbers, slot);
      if (this.wentFar(slot, distance, cosine)) far.push(body);
    }
    return far;
  }

  /** Takes the body's pose for that of both steps, so that it is drawn there at once. */
  settle(slot: number, body: Body): void {
    body.readPose(this.numbers, slot);
    body.readPose(this.numbers, slot + POSE);
  }

  /** A view of the earlier pose, which is good until a body is added. */
  previous(slot: number): Float64Array {
    return this.numbers.subarray(slot + POSE, slot + SLOT);
  }

  /** The pose in which the body is drawn. It is good until the next call. */
  drawn(slot: number): Float64Array {
    const { numbers, blended, blend } = this;
    for (let i = 0; i < POSE; i++) blended[i] = numbers[slot + i];
    if (blend === 1) return blended;
    let dot = 0;
    let squared = 0;
    for (let i = 3; i < POSE; i++) dot += numbers[slot + POSE + i] * blended[i];
    for (let i = 0; i < POSE; i++) {
      const start = (i >= 3 && dot < 0 ? -1 : 1) * numbers[slot + POSE + i];
      blended[i] = start + (blended[i] - start) * blend;
      if (i >= 3) squared += blended[i] * blended[i];
    }
    for (let i = 3; i < POSE; i++) blended[i] /= Math.sqrt(squared);
    return blended;
  }

  private wentFar(slot: number, distance: number, cosine: number): boolean {
    const { numbers } = this;
    let squared = 0;
    let dot = 0;
    for (let i = slot; i < slot + 3; i++) {
      const way = numbers[i] - numbers[i + POSE];
      squared += way * way;
    }
    for (let i = slot + 3; i < slot + POSE; i++) dot += numbers[i] * numbers[i + POSE];
    return squared > distance * distance || Math.abs(dot) < cosine;
  }

  private append(): number {
    const slot = SLOT * this.moving.length;
    this.moving.push(null);
    if (slot + SLOT > this.numbers.length) {
      const grown = new Float64Array(2 * (slot + SLOT));
      grown.set(this.numbers);
      this.numbers = grown;
    }
    return slot;
  }
}
