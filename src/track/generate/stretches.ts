/** The kinds of stretch that a generated lap is made of, each with the sizes and turns within which it rides well. */
import { sin } from '../../core/math/elementary.js';
import type { Random } from '../../core/math/random.js';
import { TAU, lerp, radians } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import { ease, plateau } from '../pieces/easing.js';
import { corkscrew, exitOf, jump, JUMP, loop, loopLength, posesAlong } from '../pieces/piece-shapes.js';
import { QUARTER_ROLL, straight, tipped } from '../pieces/piece-shapes.js';
import type { Hand, RoadPose } from '../pieces/piece-shapes.js';
import { isWritable } from '../pieces/waypoints.js';

/** What all the stretches of one track share. */
export interface Style {
  /** Of the ordinary cross-section, in metres and radians. */
  readonly width: number;
  readonly curl: number;
  /** In radians: the bank of the tightest bend. */
  readonly bank: number;
  /** From 0 on the shortest laps, where everything is as small as rides well, to 1. */
  readonly room: number;
}

/** A pose's z is metres along the stretch's line on the map, which then bends it. */
export type Cut = RoadPose & { readonly width?: number; readonly curl?: number };

export interface Stretch {
  /** In metres on the map: the least and the most. */
  readonly runs: readonly [number, number];
  /** In metres: the tightest that its line on the map may turn. Left out, it is straight and level. */
  readonly radius?: number;
  /** In radians, positive to the left. If given, it turns that way by at least this much. */
  readonly leastTurn?: number;
  /** In metres: how far to the left and how much higher it ends, and how much longer than its run it is to ride. */
  readonly step?: number;
  readonly rise?: number;
  readonly detour?: number;
  readonly cuts: (run: number, turn: number) => Cut[];
}

type Maker = (random: Random, style: Style, hand: Hand) => Stretch;

/** In metres: the length over which a turn builds up, and its bank with it. */
const TRANSITION = 35;
/** In metres. At 40 m/s this takes under half of the board's cornering, before any help from the bank. */
const BEND_RADIUS = 42;
/** In metres. Half a turn over this twists by at most 2.6° a metre. */
const HALF_ROLL = 100;
/** In metres: the length over which one cross-section becomes another, and the way round a tube. */
const BLEND = 55;
const TUBE_GIRTH = 42;

/** The share of a run over which its turn builds up. */
export function rampOf(run: number): number {
  return Math.min(0.5, TRANSITION / run);
}

function banked(run: number, turn: number, { bank }: Style, u: number): RoadPose {
  const ramp = rampOf(run);
  const tightness = (BEND_RADIUS * turn) / (run * (1 - ramp));
  // A short bend has less way in which to roll, so it banks less.
  const angle = bank * tightness * ((ramp * run) / TRANSITION);
  return { position: [0, 0, u * run], up: tipped(angle * plateau(u, ramp)) };
}

const start: Maker = (_random, { room }) => ({ runs: [lerp(20, 45, room), 90], cuts: straight });

const bend: Maker = (random, style) => {
  const swell = random.pick([0, 0, 3, 6]);
  return {
    runs: [30, 240],
    radius: BEND_RADIUS,
    cuts: (run, turn) =>
      posesAlong(run, (u) => ({
        ...banked(run, turn, style, u),
        width: style.width + swell * Math.min(1, run / 150) * plateau(u, 0.4),
      })),
  };
};

const hills: Maker = (random, style) => {
  const height = random.range(4, 7);
  const cuts: Stretch['cuts'] = (run, turn) =>
    posesAlong(run, (u) => {
      const wave = sin(Math.PI * Math.floor(run / 75) * u);
      return { ...banked(run, turn, style, u), position: [0, height * wave * wave * plateau(u, 0.15), u * run] };
    });
  return { runs: [150, 260], radius: 110, cuts };
};

const spiral: Maker = (random, style, hand) => ({
  runs: [290, 400],
  radius: BEND_RADIUS,
  leastTurn: hand * radians(330),
  rise: random.pick([1, -1]) * (style.width + random.range(20, 30)),
  cuts: (run, turn) => posesAlong(run, (u) => banked(run, turn, style, u)),
});

const loopStretch: Maker = (random, { width, room }, hand) => {
  const radius = 16.5 + room * random.range(2, 13);
  const poses = loop(radius, width, hand);
  const [step, , run] = exitOf(poses);
  return { runs: [run, run], step, detour: loopLength(radius) - run, cuts: () => poses };
};

const corkscrewStretch: Maker = (random, { room }, hand) => {
  const barrel = 4 + room * random.range(1, 8);
  return { runs: [lerp(160, 190, room), 250], radius: lerp(42, 80, room), cuts: (run) => corkscrew(run, barrel, hand) };
};

const wallRide: Maker = (random, { width, room }, hand) => {
  const angle = hand * radians(random.range(85, 100));
  const swell = random.range(0, 5);
  const cuts: Stretch['cuts'] = (run) =>
    posesAlong(run, (u) => {
      const wall = plateau(u, QUARTER_ROLL / run);
      return { position: [0, 0, u * run], up: tipped(angle * wall), width: width + swell * wall };
    });
  return { runs: [lerp(115, 170, room), 300], radius: lerp(28, 38, room), leastTurn: hand * radians(90), cuts };
};

const jumpStretch: Maker = (random, { width, room }) => {
  const gap = 12 + room * random.range(0, 10);
  const run = JUMP.ramp + gap + JUMP.landing;
  const poses = jump(gap, random.range(2, 2.8), random.range(0.05, 0.07));
  const cuts = poses.map((pose) => ({ ...pose, width: width + 4 * plateau(pose.position[2] / run, 0.35) }));
  return { runs: [run, run], cuts: () => cuts };
};

const ceiling: Maker = (random, _style, hand) => {
  const onward = random.pick([1, -1]);
  const halfRoll = (distance: number): number => Math.PI * ease(distance / HALF_ROLL, 0.3);
  const cuts: Stretch['cuts'] = (run) =>
    posesAlong(run, (u) => ({
      position: [0, 0, u * run],
      up: tipped(hand * (halfRoll(u * run) + onward * halfRoll(HALF_ROLL - (1 - u) * run))),
    }));
  return { runs: [2 * HALF_ROLL + 50, 380], radius: 60, cuts };
};

/** The road curls up or down into another cross-section, and opens again. */
function curled(curl: number, girth: number): Maker {
  return (_random, style) => ({
    runs: [2 * BLEND + 70, 320],
    radius: curl < 0 ? 110 : 60,
    cuts: (run) =>
      posesAlong(run, (u): Cut => {
        const share = plateau(u, BLEND / run);
        const section = { width: lerp(style.width, girth, share), curl: lerp(style.curl, curl, share) };
        return { position: [0, 0, u * run], up: vec3.Y, ...section };
      }).filter((cut) => isWritable(cut.curl ?? 0)),
  });
}

export const STRETCHES = {
  start,
  bend,
  hills,
  spiral,
  loop: loopStretch,
  corkscrew: corkscrewStretch,
  'wall-ride': wallRide,
  jump: jumpStretch,
  ceiling,
  'half-pipe': curled(Math.PI, 30),
  tube: curled(TAU, TUBE_GIRTH),
  pipe: curled(-TAU, TUBE_GIRTH),
} as const satisfies Record<string, Maker>;

export type StretchKind = keyof typeof STRETCHES;
