/** Draws a session: the course, the ball and its ribbon, the flags and the effects, and points the camera. */
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { RunnerEvent } from '../../../runner/game.js';
import { BALL_RADIUS, STEP } from '../../../runner/motion.js';
import type { Candidate } from '../../../runner/pilots/planner/candidate.js';
import { FlagsView } from '../../cloth/flags-view.js';
import { RibbonView } from '../../cloth/ribbon-view.js';
import { Beams } from '../../render/beams.js';
import { SOLVER_COLORS } from '../../render/palette.js';
import type { Stage, View } from '../../render/stage.js';
import { RollCamera } from '../roll-camera.js';
import type { RollSession } from '../roll-session.js';
import { BallView } from './ball-view.js';
import { beatPhase } from './beat-phase.js';
import { drawCandidates } from './candidate-paths.js';
import { COLORS } from './colors.js';
import { CourseView } from './course-view.js';
import type { Batches } from './course-view.js';
import { Crystals } from './crystals.js';
import { landingPoint } from './landing.js';
import { Slabs } from './slabs.js';
import type { Pulse } from './slabs.js';
import { drawRing, Sparks } from './sparks.js';

const WHITE: Vec3 = [1, 1, 1];
/** For each beat: how fast a pulse dies away, and how many metres its wave of light runs up the course. */
const [PULSE_DECAY, WAVE_RUN] = [3.5, 34];
/** In m/s. A softer landing is only the ball settling. */
const HARD_LANDING = 1.5;
/** In seconds: the time constant in which the camera stops after a fall. */
const GLIDE = 0.12;
/** In seconds after the finish: how long fireworks go up, and how far apart. */
const FIREWORKS = { time: 3, interval: 0.25 } as const;

export class RollView {
  readonly camera = new RollCamera();
  /** As last drawn. */
  ball: Vec3 = vec3.ZERO;
  view: View | null = null;
  readonly #calm = matchMedia('(prefers-reduced-motion: reduce)');
  readonly #batches: Batches;
  readonly #sparks = new Sparks();
  readonly #ball: BallView;
  readonly #ribbon: RibbonView;
  #scenery: { readonly course: CourseView; readonly flags: FlagsView } | null = null;
  #spawns = -1;
  #clock = 0;
  #fellAt: Vec3 = vec3.ZERO;

  constructor(
    private readonly stage: Stage,
    private readonly session: RollSession,
  ) {
    const { shading } = stage;
    this.#batches = { slabs: new Slabs(shading), crystals: new Crystals(shading), beams: new Beams(shading, 'lights') };
    this.#ball = new BallView(shading, false);
    this.#ribbon = new RibbonView(shading);
  }

  get calm(): boolean {
    return this.#calm.matches;
  }

  /** Call after each fixed step, with what happened in it. */
  afterStep(events: readonly RunnerEvent[]): void {
    const { leader, status, ended } = this.session;
    const { flags } = this.#catchUp();
    const ball = { position: leader.position, radius: BALL_RADIUS };
    this.#ball.record(leader);
    flags.step(STEP, ball);
    if (status === 'crashed') this.#ribbon.reset();
    else this.#ribbon.step(STEP, { ...ball, ground: leader.grounded ? BALL_RADIUS : null });
    for (const event of events) this.#show(event);
    if (status === 'finished' && ended < FIREWORKS.time && ended % FIREWORKS.interval < STEP) this.#firework();
  }

  draw(blend: number, seconds: number, candidates: readonly Candidate[]): void {
    const { leader, status } = this.session;
    const { course, flags } = this.#catchUp();
    const { slabs, crystals, beams } = this.#batches;
    this.#clock += seconds;
    this.ball = this.#ball.draw(leader, blend).position;
    const [, , z] = this.#watched();
    const time = leader.time - (status === 'running' ? (1 - blend) * STEP : 0);
    const pulse = this.#pulse(time, z);
    this.view = this.#aim(course, this.camera, this.#watched(), seconds);
    this.stage.setView(this.view);
    // The peaks keep their distance, however long the level is.
    const site: Vec3 = [0, leader.level.checkpoints[0].position[1], z];
    this.stage.surround({ min: site, max: site });

    course.draw(leader, { time, clock: this.#clock, z, pulse, calm: this.calm });
    flags.draw(blend, this.view.position);
    this.#ribbon.draw(blend, SOLVER_COLORS[leader.world.solver]);
    if (status === 'running') drawCandidates(beams, candidates, z);
    const landing = status === 'running' && !leader.grounded ? landingPoint(leader) : null;
    if (landing) drawRing(beams, vec3.addScaled(landing, vec3.Y, 0.05), BALL_RADIUS, 0.025, WHITE, 0.85);
    this.#sparks.draw(beams, seconds);
    slabs.flush(pulse);
    crystals.flush();
    beams.flush();
  }

  /** What `camera` sees as it follows a ball at `position`. */
  viewOf(camera: RollCamera, position: Vec3, seconds: number): View {
    camera.mode = this.camera.mode;
    return this.#aim(this.#catchUp().course, camera, position, seconds);
  }

  /** The ball, or after a fall the place where it was lost, which the camera glides a little past. */
  #watched(): Vec3 {
    const { status, ended, leader } = this.session;
    if (status !== 'fell') return this.ball;
    return vec3.addScaled(this.#fellAt, vec3.Z, leader.level.speed * GLIDE * (1 - Math.exp(-ended / GLIDE)));
  }

  #aim({ line, level: { speed } }: CourseView, camera: RollCamera, position: Vec3, seconds: number): View {
    const subject = { position, course: line.at(position[2]), coming: line.at(position[2] + speed), speed };
    return camera.follow(subject, seconds, this.calm, this.stage.engine.getAspectRatio(this.stage.camera) < 1);
  }

  /** Follows a change of level, and a respawn. */
  #catchUp(): { readonly course: CourseView; readonly flags: FlagsView } {
    const { leader, spawns } = this.session;
    if (this.#scenery?.course.level !== leader.level) {
      this.#scenery?.flags.dispose();
      const course = new CourseView(this.#batches, leader.level);
      this.#scenery = { course, flags: new FlagsView(this.stage.shading, course.flagSites) };
    }
    if (this.#spawns !== spawns) {
      this.#spawns = spawns;
      for (const cloth of [this.#ribbon, this.#scenery.flags]) cloth.reset();
      this.camera.cut();
    }
    return this.#scenery;
  }

  /** While the song waits, the scenery idles at its tempo. */
  #pulse(time: number, z: number): Pulse {
    if (this.calm) return { strength: 0, phase: 0, wave: z };
    const { leader, status, ended } = this.session;
    const { beats, loudness } = leader.level;
    const phase = beatPhase(beats, status === 'ready' ? beats[0] - 600 + (this.#clock % 600) : time + ended);
    const since = phase - Math.floor(phase);
    const force = status === 'running' ? 0.6 + 0.4 * (loudness[Math.floor(phase)] ?? 0) : 0.4;
    return { strength: force * Math.exp(-PULSE_DECAY * since), phase, wave: z + WAVE_RUN * since };
  }

  #show(event: RunnerEvent): void {
    const { position, velocity, world } = this.session.leader;
    const [sparks, own] = [this.#sparks, SOLVER_COLORS[world.solver]];
    const foot = vec3.addScaled(position, vec3.Y, 0.05 - BALL_RADIUS);
    if (event.type === 'fell') {
      this.#fellAt = position;
    } else if (event.type === 'gem') {
      sparks.burst(position, COLORS.gem, { count: 14, speed: 3, drift: [0, 2, velocity[2]], life: 0.5, radius: 0.035 });
    } else if (event.type === 'pad') {
      sparks.ring(foot, COLORS.pad, 2);
      sparks.burst(foot, COLORS.pad, {
        count: 22,
        speed: 2.5,
        drift: vec3.scale(velocity, 0.8),
        life: 0.7,
        radius: 0.035,
      });
      this.camera.shake(0.04);
    } else if (event.type === 'jump' || (event.type === 'land' && event.speed > HARD_LANDING)) {
      sparks.ring(foot, own, event.type === 'jump' ? 0.7 : 1.1);
    } else if (event.type === 'checkpoint') {
      sparks.ring(foot, COLORS.reached, 4);
      sparks.burst(position, COLORS.reached, {
        count: 30,
        speed: 6,
        drift: [0, 2, velocity[2]],
        life: 0.8,
        radius: 0.04,
      });
    } else if (event.type === 'crashed') {
      sparks.ring(position, COLORS.obstacle, 3);
      for (const color of [own, WHITE, COLORS.obstacle]) {
        sparks.burst(position, color, { count: 22, speed: 4.5, drift: [0, 2, 0], life: 1.3, radius: 0.055 });
      }
      this.camera.shake(0.18);
    }
  }

  #firework(): void {
    const { leader, ended } = this.session;
    const count = Math.round(ended / FIREWORKS.interval);
    const place = vec3.add(leader.position, [(count % 2 ? 1 : -1) * (3 + 1.5 * (count % 3)), 2 + (count % 4) / 2, 8]);
    const color = [COLORS.gem, COLORS.rotating, COLORS.ramp][count % 3];
    this.#sparks.burst(place, color, { count: 40, speed: 4, drift: [0, 1.5, 0], life: 1.2, radius: 0.06 });
  }
}
