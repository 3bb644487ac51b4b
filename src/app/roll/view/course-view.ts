/** Draws the part of a level that is near the ball: its pieces, gates and scenery. */
import * as quat from '../../../core/math/quat.js';
import { smoothstep } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { RunnerGame } from '../../../runner/game.js';
import type { Checkpoint, Level, Piece, Platform } from '../../../runner/level.js';
import { BALL_RADIUS } from '../../../runner/motion.js';
import { piecePosition, pieceRotation } from '../../../runner/piece-pose.js';
import type { FlagSite } from '../../cloth/flags-view.js';
import type { Beams } from '../../render/beams.js';
import type { Rgb } from '../../render/palette.js';
import { COLORS, themeOf } from './colors.js';
import { CourseLine } from './course-line.js';
import type { Crystals } from './crystals.js';
import { drawScenery } from './scenery.js';
import type { Pulse, SlabPattern, Slabs } from './slabs.js';

/** In metres from the ball: what is drawn, and over which stretch far pieces rise into place. */
const [BEHIND, AHEAD, RISEN] = [10, 95, 50];
const RISE_DEPTH = 14;
/** In metres. */
const GATE = { halfWidth: 3.3, height: 5.4, post: 0.09 } as const;
/** In metres. A turned platform overlaps its neighbours at their own height, and is drawn above them not to flicker. */
const OVERLAP_LIFT = 0.008;
const ARCH_SEGMENTS = 16;
const GEM_RADIUS = 0.24;
/** In metres: the flags' spacing, how far they stand from the middle of the course, and the plinth under each. */
const FLAGS = { spacing: 14, offset: 6.2, plinth: [0.35, 1.3, 0.35] } as const;

export interface Batches {
  readonly slabs: Slabs;
  readonly crystals: Crystals;
  readonly beams: Beams;
}

export interface Moment {
  /** Of the song, and of the scene, which goes on while the song waits. In seconds. */
  readonly time: number;
  readonly clock: number;
  /** Of the ball. */
  readonly z: number;
  readonly pulse: Pulse;
  /** Reduced motion: nothing moves that the game does not need to. */
  readonly calm: boolean;
}

function patternOf({ sway, spin, pitch }: Platform): Extract<SlabPattern, 'rotating' | 'moving' | 'ramp' | 'tiles'> {
  return spin ? 'rotating' : sway ? 'moving' : pitch ? 'ramp' : 'tiles';
}

export class CourseView {
  readonly line: CourseLine;
  readonly flagSites: readonly FlagSite[];

  constructor(
    private readonly batches: Batches,
    readonly level: Level,
  ) {
    this.line = new CourseLine(level);
    const [from, to] = [level.checkpoints[0].position[2], level.finish.position[2]];
    this.flagSites = Array.from({ length: Math.ceil((to - from) / FLAGS.spacing) + 1 }, (_, i) => {
      const z = from + (i + 0.6) * FLAGS.spacing;
      const foot = vec3.addScaled(this.line.at(z), vec3.X, i % 2 ? FLAGS.offset : -FLAGS.offset);
      return { foot, color: this.themeAt(z).scenery };
    });
  }

  draw(game: RunnerGame, moment: Moment): void {
    const { slabs, beams } = this.batches;
    const { z, pulse } = moment;
    const inSight = ([, , at]: Vec3): boolean => at > z - BEHIND && at < z + AHEAD;
    for (const piece of game.index.between(z - BEHIND, z + AHEAD)) {
      if (piece.kind !== 'gem' || !game.collected.has(piece)) this.drawPiece(piece, moment);
    }
    for (const [index, checkpoint] of this.level.checkpoints.entries()) {
      const color = index <= game.checkpoint ? COLORS.reached : COLORS.checkpoint;
      if (index > 0 && inSight(checkpoint.position)) this.drawCheckpoint(checkpoint, color, moment);
    }
    if (inSight(this.level.finish.position)) this.drawFinish(moment);
    for (const { foot, color = COLORS.checkpoint } of this.flagSites) {
      if (inSight(foot))
        slabs.add('tower', vec3.addScaled(foot, vec3.Y, -FLAGS.plinth[1]), quat.IDENTITY, FLAGS.plinth, color);
    }
    drawScenery(slabs, beams, { middle: (at) => this.line.at(at), color: (at) => this.themeAt(at).scenery }, z, pulse);
  }

  private themeAt(z: number): ReturnType<typeof themeOf> {
    const { checkpoints, seed } = this.level;
    const stretch = checkpoints.findLastIndex(({ position }) => position[2] <= z);
    return themeOf(Math.abs(seed - 1) + Math.max(0, stretch));
  }

  private risen(position: Vec3, { z, calm }: Moment): Vec3 {
    const depth = calm ? 0 : smoothstep(RISEN, AHEAD, position[2] - z);
    return vec3.addScaled(position, vec3.Y, -RISE_DEPTH * depth);
  }

  private drawPiece(piece: Piece, moment: Moment): void {
    const { slabs, crystals, beams } = this.batches;
    const { time, clock, pulse, calm } = moment;
    const position = this.risen(piecePosition(piece, time), moment);
    const lift = piece.yaw || piece.spin ? OVERLAP_LIFT * (1 + (Math.abs(position[2]) % 1)) : 0;
    const box = (pattern: SlabPattern, color: Rgb): void =>
      slabs.add(pattern, vec3.addScaled(position, vec3.Y, lift), pieceRotation(piece, time), piece.halfExtents, color);
    if (piece.kind === 'platform') {
      const pattern = patternOf(piece);
      box(pattern, pattern === 'tiles' ? this.themeAt(position[2]).platform : COLORS[pattern]);
    } else if (piece.kind === 'obstacle') {
      box('hazard', COLORS.obstacle);
    } else if (piece.kind === 'pad') {
      box('pad', COLORS.pad);
      for (let i = 0; i < 3; i++) {
        const share = (((pulse.phase / 2 + i / 3) % 1) + 1) % 1;
        const tip = vec3.addScaled(position, vec3.Y, 0.35 + 1.2 * share);
        for (const x of [-0.35, 0.35]) beams.line(tip, vec3.add(tip, [x, -0.22, 0]), 0.035, COLORS.pad, 1 - share);
      }
    } else {
      crystals.add(
        position,
        GEM_RADIUS * (1 + 0.15 * pulse.strength),
        (calm ? 0 : 2 * clock) + position[2],
        COLORS.gem,
      );
      beams.glow(position, position, 0.7, 0.7, vec3.scale(COLORS.gem, 0.3 + 0.2 * pulse.strength));
    }
  }

  /** The middle of a gate's threshold. */
  private threshold({ position }: Checkpoint, moment: Moment): Vec3 {
    return this.risen(vec3.addScaled(position, vec3.Y, -BALL_RADIUS), moment);
  }

  private drawCheckpoint(checkpoint: Checkpoint, color: Rgb, moment: Moment): void {
    const { beams, crystals } = this.batches;
    const foot = this.threshold(checkpoint, moment);
    const at = (angle: number): Vec3 =>
      vec3.addScaled(foot, [Math.cos(angle), 0.75 * Math.sin(angle), 0], GATE.halfWidth);
    // The camera passes close over the arch, which fades so as not to hide the course.
    const opacity = smoothstep(-1, 4, foot[2] - moment.z);
    if (opacity === 0) return;
    for (let i = 0; i < ARCH_SEGMENTS; i++) {
      const [from, to] = [at((Math.PI * i) / ARCH_SEGMENTS), at((Math.PI * (i + 1)) / ARCH_SEGMENTS)];
      beams.line(from, to, 0.06, color, opacity);
      beams.glow(from, to, 0.35, 0.35, vec3.scale(color, opacity * (0.15 + 0.2 * moment.pulse.strength)));
    }
    for (const angle of [0, Math.PI]) crystals.add(at(angle), 0.35, 0, color);
  }

  private drawFinish(moment: Moment): void {
    const { slabs } = this.batches;
    const foot = this.threshold(this.level.finish, moment);
    const { halfWidth, height, post } = GATE;
    const box = (offset: Vec3, half: Vec3): void =>
      slabs.add('checker', vec3.add(foot, offset), quat.IDENTITY, half, COLORS.gem);
    for (const side of [-1, 1]) box([side * halfWidth, height / 2, 0], [2 * post, height / 2, 2 * post]);
    box([0, height, 0], [halfWidth + 2 * post, 0.6, 2.2 * post]);
    box([0, -0.04, 0], [halfWidth, 0.05, 0.4]);
  }
}
