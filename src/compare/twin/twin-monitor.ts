/** Compares one body on two solvers, step by step, and finds where they first part. */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { refuse } from '../../core/checks.js';
import type { SolverName } from '../../physics/world.js';
import { readSide, surfaceOf } from './side.js';
import type { SideReading, Touch, TwinSide } from './side.js';

/** In metres and radians: a centimetre or a degree. Havok's single precision, 500 m out, is 300 times finer. */
export const DIVERGENCE_THRESHOLD = { distance: 0.01, angle: Math.PI / 180 } as const;
/** A gap takes a few steps to open, so a contact that ended up to this many steps before is still reported. */
const CONTACT_MEMORY = 12;

export interface Divergence {
  readonly step: number;
  /** Midway between the two bodies. */
  readonly position: Vec3;
  readonly distance: number;
  readonly angle: number;
  /** Null for a side that was in free flight. */
  readonly touches: Readonly<Record<SolverName, Touch | null>>;
}

/** Each side is kept under its solver's name, so it does not matter which one leads. */
export interface TwinSample extends Readonly<Record<SolverName, SideReading>> {
  readonly step: number;
  /** In metres and radians. */
  readonly distance: number;
  readonly angle: number;
  /** As it stood after this step. */
  readonly divergence: Divergence | null;
}

export class TwinMonitor {
  private readonly kept: TwinSample[] = [];
  private first: Divergence | null = null;

  /** Keeps the samples of the last `span` steps. */
  constructor(private readonly span: number) {}

  /** Oldest first. Steps at which there was no twin are missing. */
  get samples(): readonly TwinSample[] {
    return this.kept;
  }
  get latest(): TwinSample | null {
    return this.kept.at(-1) ?? null;
  }
  /** The first step past the threshold since the two were last put together. It outlives its sample. */
  get divergence(): Divergence | null {
    return this.first;
  }

  sampleAt(step: number): TwinSample | null {
    return this.kept.findLast((sample) => sample.step === step) ?? null;
  }

  /** Call after both sides have taken step number `step`. They may come in either order. */
  record(step: number, one: TwinSide, other: TwinSide): TwinSample {
    if (one.world.solver === other.world.solver) refuse('the second side', 'on the other solver', other.world.solver);
    const [custom, havok] = one.world.solver === 'custom' ? [one, other] : [other, one];
    const distance = vec3.distance(custom.body.position, havok.body.position);
    const angle = quat.angleBetween(custom.body.rotation, havok.body.rotation);
    const readings = { custom: readSide(custom), havok: readSide(havok) };
    if (!this.first && (distance > DIVERGENCE_THRESHOLD.distance || angle > DIVERGENCE_THRESHOLD.angle)) {
      const touches = {
        custom: readings.custom.contact ?? this.recentContact('custom', step) ?? surfaceOf(custom),
        havok: readings.havok.contact ?? this.recentContact('havok', step) ?? surfaceOf(havok),
      };
      const position = vec3.lerp(custom.body.position, havok.body.position, 0.5);
      this.first = { step, position, distance, angle, touches };
    }
    const sample = { step, distance, angle, ...readings, divergence: this.first };
    this.kept.push(sample);
    while (this.kept[0].step < step - this.span) this.kept.shift();
    return sample;
  }

  /** Call when the two have been put together. The samples stay. */
  clearDivergence(): void {
    this.first = null;
  }

  /** Forgets all that came after `step`, a clearing included. */
  rewind(step: number): void {
    this.kept.splice(this.kept.findLastIndex((sample) => sample.step <= step) + 1);
    this.first = this.latest?.step === step ? this.latest.divergence : null;
  }

  clear(): void {
    this.rewind(-Infinity);
  }

  private recentContact(solver: SolverName, step: number): Touch | null {
    // A sample with a divergence is from before the two were last put together.
    const recent = this.kept.slice(-CONTACT_MEMORY).filter((it) => it.step >= step - CONTACT_MEMORY && !it.divergence);
    return recent.findLast((sample) => sample[solver].contact)?.[solver].contact ?? null;
  }
}
