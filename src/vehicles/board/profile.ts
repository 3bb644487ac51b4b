/** The ground's profile along the line of travel, sampled by two rows of rays that walk out from under the board. */
import { cos } from '../../core/math/elementary.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { GroundHit } from './board-world.js';
import type { GroundProbe } from './ground-probe.js';

/** Where and how to sample. Lengths are in metres. */
export interface ProfilePlan {
  /** The board's centre, and unit axes at right angles. */
  readonly origin: Vec3;
  readonly ahead: Vec3;
  readonly left: Vec3;
  readonly up: Vec3;
  /** Of the profile ahead of the board, and of that behind. */
  readonly length: number;
  /** From the line of travel to each row. */
  readonly halfWidth: number;
  /** Of the hull, with what it sweeps in one step. */
  readonly halfLength: number;
  readonly rideHeight: number;
  /** How far below the board the ground may be. */
  readonly depth: number;
  /** How far above the ground the rays start. */
  readonly headroom: number;
  /** The tallest riser or drop that is a part of the ground. A row ends at any taller. */
  readonly maxStep: number;
  /** In radians from `up`. A row ends at a steeper face. */
  readonly maxSlope: number;
}

/** The ground across the line of travel, at one place along it. */
export interface Section {
  readonly along: number;
  /** Above the board's centre, on the line. */
  readonly rise: number;
  /** The slope up to the left. */
  readonly bank: number;
}

export interface Profile {
  readonly sections: readonly Section[];
  /** Whether it has a step or a sharp crease anywhere. */
  readonly broken: boolean;
  /** A hit under the board. */
  readonly foot: GroundHit;
}

interface Sample {
  readonly along: number;
  readonly rise: number;
  readonly hit: GroundHit;
}

/** Sections to either side of the board. */
const [FEWEST_SECTIONS, MOST_SECTIONS] = [5, 10];
/** How often an interval is halved to tell a flight of small steps from one tall one. */
const BISECTIONS = 3;
/** A row goes on past this many samples in a row that fall between open treads or planks. */
const MAX_MISSES = 2;
/** In ride heights: the widest gap that is looked past, and the least depth that marks one. */
const [GAP_WIDTH, GAP_DEPTH] = [0.15, 0.22];
/** The slope at which a row has curled too far away for heights over one plane to describe it. */
const MAX_CHORD_SLOPE = 2;
/** The cosine of 23°. Neighbouring faces that differ by more meet at a sharp crease. */
export const SHARP_CREASE = 0.92;
/** In metres, and in metres for each metre between two hits: the least offset between their faces that is a step. */
const [LEAST_STEP, STEP_SLACK] = [0.05, 0.04];

/**
 * On any arc or crease, each hit lies on the same side of the other's face. Across a step they lie on opposite sides.
 */
export function isStepBetween(a: GroundHit, b: GroundHit): boolean {
  const chord = vec3.sub(b.point, a.point);
  const [overA, underB] = [vec3.dot(chord, a.normal), vec3.dot(chord, b.normal)];
  return (
    overA * underB > 0 && Math.min(Math.abs(overA), Math.abs(underB)) > LEAST_STEP + STEP_SLACK * vec3.length(chord)
  );
}

export function isBrokenBetween(a?: GroundHit | null, b?: GroundHit | null): boolean {
  return !!a && !!b && (vec3.dot(a.normal, b.normal) < SHARP_CREASE || isStepBetween(a, b));
}

class Row {
  private readonly down: Vec3;
  private readonly start: Vec3;
  private readonly minFacing: number;

  constructor(
    private readonly probe: GroundProbe,
    private readonly plan: ProfilePlan,
    side: number,
  ) {
    this.down = vec3.negate(plan.up);
    this.start = vec3.addScaled(plan.origin, plan.left, side * plan.halfWidth);
    this.minFacing = cos(plan.maxSlope);
  }

  /** The sample under the board. */
  middle(): Sample | null {
    return this.cast(0, 0, this.plan.depth, -this.plan.rideHeight);
  }

  /**
   * Up to `count` samples out from `first`, for as long as they are on the same ground. One that fell in a gap is
   * undefined.
   */
  walk(first: Sample, spacing: number, count: number): (Sample | undefined)[] {
    const samples: (Sample | undefined)[] = [];
    let [last, climb, missed] = [first, 0, 0];
    for (let i = 1; i <= count && missed <= MAX_MISSES; i++) {
      const next = this.sample(i * spacing, last.rise + Math.max(0, climb), last.rise);
      if (!next || !this.joins(last, next, missed === 0 ? BISECTIONS : 0)) {
        missed++;
        samples.push(undefined);
        continue;
      }
      if (Math.abs(next.rise - first.rise) > MAX_CHORD_SLOPE * Math.abs(next.along) + this.plan.maxStep) break;
      samples.push(next);
      [last, climb, missed] = [next, (next.rise - last.rise) / 2, 0];
    }
    return samples;
  }

  /** The ground is expected between the rises `high` and `low`. */
  private sample(along: number, high: number, low: number): Sample | null {
    const { headroom, maxStep } = this.plan;
    return this.cast(along, high + headroom, high - low + 2 * headroom + maxStep, low);
  }

  /**
   * A ray that ends well below `expected` may have passed between open treads or planks, so one just beside it is
   * tried.
   */
  private cast(along: number, top: number, length: number, expected: number): Sample | null {
    const { ahead, up, rideHeight } = this.plan;
    const depth = GAP_DEPTH * rideHeight;
    const castAt = (place: number): Sample | null => {
      const origin = vec3.addScaled(vec3.addScaled(this.start, ahead, place), up, top);
      const hit = this.probe.castAcrossJoints(origin, this.down, length, length);
      return hit && { along, rise: top - hit.distance, hit };
    };
    const first = castAt(along);
    if (first && first.rise > expected - depth) return first;
    const second = castAt(along + GAP_WIDTH * rideHeight);
    return second && second.rise > (first?.rise ?? -Infinity) + depth ? second : first;
  }

  private joins(a: Sample, b: Sample, bisections: number): boolean {
    if (Math.abs(b.rise - a.rise) <= this.plan.maxStep) return true;
    if (bisections === 0) return false;
    const middle = this.sample((a.along + b.along) / 2, Math.max(a.rise, b.rise), Math.min(a.rise, b.rise));
    if (!middle) return false;
    const steep = [middle, b].every(({ hit }) => vec3.dot(hit.normal, this.plan.up) < this.minFacing);
    return !steep && this.joins(a, middle, bisections - 1) && this.joins(middle, b, bisections - 1);
  }
}

/** Where one row has ended, the other's facet gives the bank. */
function sectionOf(plan: ProfilePlan, left?: Sample, right?: Sample): Section | null {
  if (left && right) {
    return {
      along: left.along,
      rise: (left.rise + right.rise) / 2,
      bank: (left.rise - right.rise) / (2 * plan.halfWidth),
    };
  }
  const only = left ?? right;
  if (!only) return null;
  const bank = clamp(-vec3.dot(only.hit.normal, plan.left) / vec3.dot(only.hit.normal, plan.up), -1, 1) || 0;
  return { along: only.along, rise: only.rise + (left ? -bank : bank) * plan.halfWidth, bank };
}

/** Null if neither row has ground under the board. */
export function sampleProfile(probe: GroundProbe, plan: ProfilePlan): Profile | null {
  const rows = [new Row(probe, plan, 1), new Row(probe, plan, -1)];
  const found = rows.map((row) => row.middle());
  const highest = Math.max(...found.map((sample) => sample?.rise ?? -Infinity));
  // A row that is far below the other is beyond a ledge.
  const middles = found.map((sample) =>
    sample && sample.rise >= highest - plan.maxStep - 2 * plan.halfWidth ? sample : undefined,
  );
  const foot = middles.find((sample) => sample?.rise === highest)?.hit;
  if (!foot) return null;

  const count = clamp(Math.ceil(plan.length / (1.5 * plan.halfWidth)), FEWEST_SECTIONS, MOST_SECTIONS);
  const sections = [sectionOf(plan, ...middles)];
  let broken = isBrokenBetween(middles[0]?.hit, middles[1]?.hit);
  for (const spacing of [plan.length / count, -plan.length / count]) {
    const [left, right] = middles.map((first, i) => (first ? [first, ...rows[i].walk(first, spacing, count)] : []));
    for (let i = 1; i <= count; i++) sections.push(sectionOf(plan, left.at(i), right.at(i)));
    for (const row of [left, right]) {
      const hits = row.flatMap((sample) => (sample ? [sample.hit] : []));
      broken ||= hits.some((hit, i) => i > 0 && isBrokenBetween(hits[i - 1], hit));
    }
  }
  return { sections: sections.filter((section) => section !== null), broken, foot };
}
