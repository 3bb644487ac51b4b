/** Patterns that need only steering. Each starts on `course.beat` and closes on its own last beat. */
import { atan2, tan } from '../../core/math/elementary.js';
import { clamp } from '../../core/math/scalar.js';
import { MAX_SHIFT, PLATFORM_WIDTH } from './course.js';
import type { Course } from './course.js';

// Lengths are in metres and times in seconds. A pair runs from the easiest to the hardest.

const NARROW_WIDTH = [3, 1.7] as const;
/** How far from the middle of a turned edge a ball may cross it and still clear the gap. */
const TURNED_REACH = 1;
/** The chance of a gem on a plain platform, and how far off the path it lies: far enough to need a detour. */
const GEM_CHANCE = 0.25;
const GEM_DETOUR = 1.2;
/** How far a plain platform trails the path, which puts the path near its leading side. */
const TRAIL = [0.2, 0.7] as const;
const SLIDING_BLOCK_CHANCE = [0, 0.6] as const;

/** The base pattern: one platform for the beat, shifted sideways, perhaps with a block in the lane just left. */
export function tile(course: Course, withBlock = false): void {
  const { beat, time, rhythm, random, heading, lastCentre } = course;
  course.drift(beat + 1);
  const centre = clamp(course.x(time) - heading * course.graded(TRAIL), lastCentre - MAX_SHIFT, lastCentre + MAX_SHIFT);
  const platform = course.slab(course.stepDown(), rhythm.closes(beat), PLATFORM_WIDTH, centre);
  if (withBlock) {
    const slides = random.next() < course.graded(SLIDING_BLOCK_CHANCE);
    course.block(time, -heading, platform, slides ? rhythm.time(beat + 2) - time : undefined);
  } else if (random.next() < GEM_CHANCE) {
    course.gem(time, 0, Math.sign(platform.position[0] - course.x(time)) * GEM_DETOUR);
  }
  course.close(beat);
}

const FERRY_REACH = [1, 1.8] as const;

/** A platform that slides once a bar, and comes under the path on its beat, going the ball's way. */
export function ferry(course: Course): void {
  const { beat, time, rhythm } = course;
  course.drift(beat + 1);
  const [from, to] = [course.stepDown(), rhythm.closes(beat)];
  const way = Math.sign(course.x(to) - course.x(from)) || course.heading;
  const sway = {
    reach: way * course.graded(FERRY_REACH),
    period: 4 * Math.max(to - from, rhythm.time(beat + 1) - time),
    time,
  };
  course.box(from, to, course.x(time), PLATFORM_WIDTH, { sway });
  course.close(beat);
}

/** `offCentre` is how far from the middle of each end the path itself may cross. */
const TURNTABLE = { duration: 0.3, offCentre: 0.5, swing: [0.45, 0.7], maxAngle: 0.4 } as const;

/** A platform that turns steadily, and is square to the course as the ball passes its middle. */
export function turntable(course: Course): void {
  const { beat, rhythm, speed } = course;
  const last = rhythm.lasting(beat, rhythm.opens(beat) + TURNTABLE.duration);
  course.drift(last + 1);
  const [from, to] = [rhythm.opens(beat), rhythm.closes(last)];
  // Its ends are `swing` off the middle as the ball comes and goes, and turned the way that the path runs.
  const angle = Math.min(TURNTABLE.maxAngle, atan2(course.graded(TURNTABLE.swing), (speed * (to - from)) / 2));
  const slack = ((TURNED_REACH + TURNTABLE.offCentre) * tan(angle)) / speed;
  course.stepDown(slack);
  const spin = { rate: (course.heading * 2 * angle) / (to - from), time: (from + to) / 2 };
  course.slab(from, to, PLATFORM_WIDTH, undefined, { spin });
  course.gem(spin.time);
  course.close(last, slack);
}

/** The beam starts `lip` below the platform that it overlaps, so that the two tops never share a plane. */
const DIAGONAL = { duration: 0.6, lip: 0.01, maxSlope: 0.45, width: [3.4, 2.3] } as const;

/** A narrow beam, turned to run across the course. */
export function diagonal(course: Course): void {
  const { beat, time, rhythm, speed } = course;
  const last = rhythm.lasting(beat, time + DIAGONAL.duration);
  const run = speed * (rhythm.time(last + 1) - time);
  const shift = Math.min(course.stride(last + 1), DIAGONAL.maxSlope * run);
  course.drift(last + 1, shift);
  const slope = (course.heading * shift) / run;
  const slack = (TURNED_REACH * Math.abs(slope)) / speed;
  // The path joins the beam's line only on the beat, so a level platform takes the ball that far.
  const to = rhythm.closes(last);
  course.slab(course.stepDown(), time + 2 * slack);
  course.height -= DIAGONAL.lip;
  course.box(time, to, course.x((time + to) / 2), course.graded(DIAGONAL.width), { yaw: atan2(slope, 1) });
  for (let i = beat + 1; i <= last; i++) course.gem(rhythm.time(i));
  course.close(last, slack);
}

const STAIRS_DURATION = 1.1;

/** Narrow platforms, one a beat, that march sideways. */
export function stairs(course: Course): void {
  const { rhythm } = course;
  const last = rhythm.lasting(course.beat, course.time + STAIRS_DURATION);
  for (let beat = course.beat; beat <= last; beat++) {
    course.drift(beat + 1);
    course.slab(course.stepDown(), rhythm.closes(beat), course.graded(NARROW_WIDTH));
    course.gem(course.time);
    course.close(beat);
  }
}

const SLALOM = { gates: 3, spacing: 0.55, swing: 2.6, width: 5 } as const;

/** One long platform with blocks on alternate sides. */
export function slalom(course: Course): void {
  const { rhythm } = course;
  const gates = [{ time: course.time, side: -course.heading }];
  let last = course.beat;
  while (gates.length < SLALOM.gates) {
    last = rhythm.after(last, SLALOM.spacing);
    course.move(last, -course.heading * Math.min(SLALOM.swing, course.stride(last)));
    gates.push({ time: rhythm.time(last), side: -course.heading });
  }
  course.drift(last + 1);
  const platform = course.slab(course.stepDown(), rhythm.closes(last), SLALOM.width);
  for (const { time, side } of gates) {
    course.block(time, side, platform);
    course.gem(time);
  }
  course.close(last);
}

/** How long the ball has on a checkpoint's platform after a retry, at the least. */
const REST = { duration: 1, width: 5 } as const;

/** A wide, straight platform that starts with a checkpoint. */
export function rest(course: Course): void {
  const { beat, time, rhythm } = course;
  const last = rhythm.lasting(beat, time + REST.duration);
  if (last > beat) course.move(last, 0);
  course.drift(last + 1);
  course.slab(course.stepDown(), rhythm.closes(last), REST.width);
  course.checkpoints.push(course.place(time));
  course.close(last);
}
