/** Levels from beats: a clear start, plain platforms with a variation on every fourth beat, and a run-out. */
import { Random } from '../../core/math/random.js';
import { clamp } from '../../core/math/scalar.js';
import type { Checkpoint, Level } from '../level.js';
import { GRAVITY } from '../motion.js';
import { Course, PLATFORM_WIDTH } from './course.js';
import { chute, hurdle, kicker, leap, pads } from './flying-patterns.js';
import { checkLevelOptions } from './level-options.js';
import type { LevelOptions } from './level-options.js';
import type { LevelPath } from './path.js';
import { Rhythm } from './rhythm.js';
import { diagonal, ferry, rest, slalom, stairs, tile, turntable } from './rolling-patterns.js';

const BAR = 4;
/** The time from the start to the first beat, in seconds. A longer introduction is joined part of the way through. */
const RUN_UP = [1.5, 6] as const;
/** In seconds of travel: the platform behind the start, and the one past the finish. */
const BEHIND_START = 0.5;
const RUN_OUT = 1;
const FINISH_WIDTH = 6;
/** In seconds after the last beat. */
const FINISH_DELAY = 0.25;
/** In seconds, at the least: between checkpoints, and from the last one to the end. */
const CHECKPOINT_SPACING = 9;
const LAST_STRETCH = 4;
/** The beats at the start that have no obstacle, and the share of later ones that do, from the easiest to the hardest. */
const CLEAR_START = 6;
const OBSTACLE_SHARE = [0.06, 0.24] as const;
/** In metres. Every gap is a step down, so a course this low favours the patterns that climb. */
const LOW = -1;
const CLIMB_FAVOUR = 3;
/** A variation is not picked again until this many others have been. */
const RECENT = 3;

interface Variation {
  readonly build: (course: Course) => void;
  /** How often it is picked, at the easiest and at the hardest. */
  readonly weight: readonly [number, number];
  /** 1 if it climbs and -1 if it descends. */
  readonly climb?: number;
  readonly obstacles?: number;
}

const VARIATIONS: readonly Variation[] = [
  { build: leap, weight: [2, 3] },
  { build: hurdle, weight: [1, 2], obstacles: 1 },
  { build: pads, weight: [1, 1], climb: 1 },
  { build: kicker, weight: [1, 1], climb: 1 },
  { build: chute, weight: [1.5, 1], climb: -1 },
  { build: ferry, weight: [2, 1.5] },
  { build: turntable, weight: [1.5, 1.5] },
  { build: diagonal, weight: [1.5, 1.5] },
  { build: stairs, weight: [0.5, 2] },
  { build: slalom, weight: [0.5, 2.5], obstacles: 3 },
];

/** The same options always give the same level. */
export function generateLevel(options: LevelOptions = {}): Level {
  return designLevel(options).level;
}

/** A level, with the path that it was built round. */
export function designLevel(options: LevelOptions = {}): { level: Level; path: LevelPath } {
  const plan = checkLevelOptions(options);
  const rhythm = new Rhythm(plan);
  const course = new Course(rhythm, new Random(plan.seed), plan.speed);
  layStart(course);
  layMiddle(course);
  const finish = layFinish(course, plan.beats.at(-1)!);
  const { pieces, checkpoints, path } = course;
  return { level: { ...plan, jumpSpeed: (GRAVITY * rhythm.airTime) / 2, pieces, checkpoints, finish }, path };
}

function layStart(course: Course): void {
  const start = course.time - clamp(course.time, ...RUN_UP);
  course.drift(1);
  course.slab(start - BEHIND_START, course.rhythm.closes(0), PLATFORM_WIDTH, 0);
  course.checkpoints.push(course.place(start));
  course.close(0);
}

function layMiddle(course: Course): void {
  const { rhythm } = course;
  const end = rhythm.time(rhythm.count - 1);
  const recent: Variation[] = [];
  let obstaclesDue = 0;
  let counted = CLEAR_START;
  while (course.beat < rhythm.count - 1) {
    for (; counted <= course.beat; counted++) obstaclesDue += course.graded(OBSTACLE_SHARE);
    const owed = obstaclesDue - course.obstacles;
    const sinceCheckpoint = course.time - course.checkpoints.at(-1)!.time;
    if (course.beat % BAR !== 0 || course.beat + BAR > rhythm.count) {
      tile(course, course.random.next() < owed);
    } else if (sinceCheckpoint >= CHECKPOINT_SPACING && end - course.time >= LAST_STRETCH) {
      rest(course);
    } else {
      recent.push(pickVariation(course, recent.slice(-RECENT), owed));
      recent.at(-1)!.build(course);
    }
  }
}

function pickVariation(course: Course, recent: readonly Variation[], obstaclesOwed: number): Variation {
  const weights = VARIATIONS.map((variation) => {
    const { weight, climb = 0, obstacles = 0 } = variation;
    if (recent.includes(variation)) return 0;
    if (obstacles > 0 && (course.beat < CLEAR_START || obstaclesOwed < -1)) return 0;
    if (climb === 0 || course.height > LOW) return course.graded(weight);
    return course.graded(weight) * (climb > 0 ? CLIMB_FAVOUR : 1 / CLIMB_FAVOUR);
  });
  let ticket = course.random.next() * weights.reduce((sum, weight) => sum + weight);
  return VARIATIONS.find((_, i) => (ticket -= weights[i]) < 0) ?? VARIATIONS[0];
}

function layFinish(course: Course, lastBeat: number): Checkpoint {
  const time = Math.max(course.time, lastBeat) + FINISH_DELAY;
  course.slab(course.stepDown(), time + RUN_OUT, FINISH_WIDTH);
  return course.place(time);
}
