/** The past of a run, for scrubbing and plots. When it outgrows its memory it keeps every other frame. */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Body, Pose } from '../../physics/world.js';

/** The numbers of one body: position, rotation, speed and spin. */
export const RECORD = { size: 9, speed: 7, spin: 8 } as const;
const MAX_BYTES = 160e6;

export function poseIn(records: Float32Array, at = 0): Pose {
  const rotation = quat.normalize([records[at + 3], records[at + 4], records[at + 5], records[at + 6]]);
  return { position: vec3.read(records, at), rotation };
}

interface Frame {
  readonly step: number;
  readonly records: Float32Array;
}

export class PoseLog {
  private frames: Frame[] = [];
  /** Of the steps that are kept. The last two always are, to draw between. */
  private stride = 1;

  constructor(private readonly maxBytes = MAX_BYTES) {}

  /** The last step that it holds. */
  get end(): number {
    return this.frames.at(-1)?.step ?? -1;
  }

  /** `bodies` is always as long. An absent one is NaN. A step that it has passed already is left as it is. */
  push(step: number, bodies: readonly (Body | undefined)[]): void {
    if (step <= this.end) return;
    const records = new Float32Array(RECORD.size * bodies.length);
    bodies.forEach((body, i) => {
      const at = RECORD.size * i;
      if (!body) return void records.fill(NaN, at, at + RECORD.size);
      body.readPose(records, at);
      if (body.sleeping) return;
      records[at + RECORD.speed] = Math.hypot(...body.velocity);
      records[at + RECORD.spin] = Math.hypot(...body.angularVelocity);
    });
    if ((this.frames.at(-2)?.step ?? 0) % this.stride !== 0) this.frames.splice(-2, 1);
    this.frames.push({ step, records });
    if (this.frames.length * records.byteLength <= this.maxBytes) return;
    this.stride *= 2;
    this.frames = this.frames.filter((frame) => frame.step % this.stride === 0 || frame.step >= step - 1);
  }

  forgetAfter(step: number): void {
    this.frames = this.frames.filter((frame) => frame.step <= step);
  }

  /** Fills `out` with the records from number `first` on, as they were at `step`, which may lie between two. */
  read(step: number, out: Float32Array, first = 0): Float32Array {
    let [low, high] = [0, this.frames.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.frames[middle].step <= step) low = middle;
      else high = middle;
    }
    const [from, to] = [this.frames[low], this.frames[high]];
    const [a, b] = [from, to].map(({ records }) => records.subarray(RECORD.size * first));
    const t = (step - from.step) / (to.step - from.step);
    if (!(t > 0 && t < 1)) {
      out.set((t >= 1 ? b : a).subarray(0, out.length));
      return out;
    }
    for (let at = 0; at < out.length; at += RECORD.size) {
      for (let i = at; i < at + RECORD.size; i++) out[i] = a[i] + (b[i] - a[i]) * t;
      let [dot, square] = [0, 0];
      for (let i = at + 3; i < at + 7; i++) dot += a[i] * b[i];
      for (let i = at + 3; i < at + 7; i++) square += (out[i] = a[i] + ((dot < 0 ? -b[i] : b[i]) - a[i]) * t) ** 2;
      for (let i = at + 3; i < at + 7; i++) out[i] /= Math.sqrt(square);
    }
    return out;
  }
}
