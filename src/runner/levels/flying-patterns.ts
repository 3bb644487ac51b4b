/** Patterns that put the ball in the air. Each starts on `course.beat` and closes on its own last beat. */
import { tan } from '../../core/math/elementary.js';
import { radians } from '../../core/math/scalar.js';
import type { Platform } from '../level.js';
import { BALL_RADIUS, BALL_RESTITUTION, GRAVITY } from '../motion.js';
import { PLATFORM_WIDTH } from './course.js';
import type { Course } from './course.js';

// Lengths are in metres and times in seconds. A pair runs from the easiest to the hardest.

/** How early or late a jump may be. Coyote time adds to the late side. */
const JUMP_WINDOW = [0.22, 0.15] as const;
/** The first two bounces after a landing, as a share of the flight: e + e². The rest are within a step's margin. */
const BOUNCES = BALL_RESTITUTION * (1 + BALL_RESTITUTION);
/** The share of the usual sideways pace that a flight asks for. */
const AIR_PACE = 0.8;
const MAX_AIR_SHIFT = 3.5;
const RAMP_PITCH = radians(15);

/** Extends the path through a flight and its bounces, and returns the beat on which the ball has settled. */
function planFlight(course: Course, takeOff: number, flight: number, lateness: number): number {
  const last = course.rhythm.lasting(course.beat + 1, takeOff + flight * (1 + BOUNCES) + lateness);
  course.drift(last, Math.min(MAX_AIR_SHIFT, AIR_PACE * course.stride(last)));
  course.drift(last + 1);
  return last;
}

/** The top of a flight that ends at the height where it began: g t² / 8. */
function apex(flight: number): number {
  return (GRAVITY * flight * flight) / 8;
}

/** A gap too long to roll over, jumped on the beat. */
export function leap(course: Course): void {
  const { time, rhythm } = course;
  const window = course.graded(JUMP_WINDOW);
  const last = planFlight(course, time, rhythm.airTime, window);
  course.slab(course.stepDown(), time + window);
  course.path.jumps.push(time);
  course.gem(time + rhythm.airTime / 2, apex(rhythm.airTime));
  course.slab(time + rhythm.airTime - window, rhythm.closes(last));
  course.close(last);
}

const HURDLE = { halfHeight: 0.11, halfDepth: 0.12 } as const;

/** A low bar right across a platform, jumped on the beat. */
export function hurdle(course: Course): void {
  const { time, rhythm } = course;
  const last = planFlight(course, time, rhythm.airTime, course.graded(JUMP_WINDOW));
  const { position, halfExtents } = course.slab(course.stepDown(), rhythm.closes(last));
  const top = time + rhythm.airTime / 2;
  course.add({
    kind: 'obstacle',
    position: [position[0], course.height + HURDLE.halfHeight, course.speed * top],
    halfExtents: [halfExtents[0], HURDLE.halfHeight, HURDLE.halfDepth],
  });
  course.obstacles++;
  course.path.jumps.push(time);
  course.gem(top, apex(rhythm.airTime));
  course.close(last);
}

const PAD = { width: [2.4, 1.5], halfHeight: 0.02, halfDuration: 0.07, shortestFlight: 0.72, rise: 0.6 } as const;
/** The platform that catches a throw starts this long before the ball comes down. */
const LANDING_LEAD = 0.2;
const PAD_CHAIN = [1, 3] as const;

/** Pads that throw the ball from beat to beat, and upward. The player only has to hit them. */
export function pads(course: Course): void {
  const { rhythm, random } = course;
  const count = 1 + random.below(Math.round(course.graded(PAD_CHAIN)));
  let from = course.stepDown();
  let beat = course.beat;
  let flight = 0;
  for (let i = 0; i < count; i++) {
    const time = rhythm.time(beat);
    const next = rhythm.after(beat, PAD.shortestFlight);
    const rise = course.height < 0 ? PAD.rise : 0;
    flight = rhythm.time(next) - time;
    course.drift(next, Math.min(MAX_AIR_SHIFT, AIR_PACE * course.stride(next)));
    course.slab(from, time + 2 * PAD.halfDuration, i === 0 ? PLATFORM_WIDTH : course.graded(PAD.width));
    course.add({
      kind: 'pad',
      position: [course.x(time), course.height + PAD.halfHeight, course.speed * time],
      halfExtents: [course.graded(PAD.width) / 2, PAD.halfHeight, course.speed * PAD.halfDuration],
      landing: { time: time + flight, height: course.height + rise + BALL_RADIUS },
    });
    course.gem(time + flight / 2, apex(flight) + rise / 2);
    course.height += rise;
    from = time + flight - LANDING_LEAD;
    beat = next;
  }
  const last = rhythm.lasting(beat, rhythm.time(beat) + flight * BOUNCES);
  for (let next = beat + 1; next <= last + 1; next++) course.drift(next);
  course.slab(from, rhythm.closes(last));
  course.close(last);
}

/** The ball skips as it meets a ramp, for 2 e / (1 - e) × v tan(pitch) / g. It must have settled before the lip. */
const RAMP_SETTLING = 0.15;
/** How far the landing lies below the lip, and the share of the flight that is over a gap. */
const KICKER = { drop: 0.2, gapShare: 0.6 } as const;

/** The time of a flight from a slope of 15°, to the height of take-off or back to that slope: 2 v tan(pitch) / g. */
function rampFlight(speed: number): number {
  return (2 * speed * tan(RAMP_PITCH)) / GRAVITY;
}

/** The level way onto a ramp, wide enough for the path over all of it. */
function approach(course: Course, rampEnd: number): Platform {
  const from = course.stepDown();
  const [x, width] = course.cover(from, rampEnd, PLATFORM_WIDTH);
  return course.box(from, course.time, x, width);
}

/** A ramp up that throws the ball over a gap. */
export function kicker(course: Course): void {
  const { time, rhythm, speed } = course;
  const level = rampFlight(speed);
  const lip = time + RAMP_SETTLING + (level * BALL_RESTITUTION) / (1 - BALL_RESTITUTION);
  const descent = Math.sqrt((2 * (apex(level) + KICKER.drop)) / GRAVITY);
  const last = planFlight(course, lip + level / 2 - descent, 2 * descent, RAMP_SETTLING);
  course.ramp(time, lip, RAMP_PITCH, approach(course, lip));
  course.gem(lip + level / 2, apex(level));
  course.height -= KICKER.drop;
  course.slab(lip + KICKER.gapShare * level, rhythm.closes(last));
  course.close(last);
}

/** A ramp down. The ball flies off its brow and lands on it further down. */
export function chute(course: Course): void {
  const { time, rhythm, speed } = course;
  const flight = rampFlight(speed);
  const foot = time + flight * (1 + BOUNCES);
  const last = planFlight(course, foot - flight, flight, RAMP_SETTLING);
  course.ramp(time, foot, -RAMP_PITCH, approach(course, foot));
  course.slab(foot, rhythm.closes(last));
  course.gem(rhythm.closes(last) - RAMP_SETTLING);
  course.close(last);
}
