/** What a person can do with the scene on show: move through time, select, drag and ride. */
import type { Incident } from '../../compare/scene/report.js';
import { secondsText } from '../../compare/scene/wording.js';
import { toLocal, toWorld } from '../../core/math/pose.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Pose } from '../../physics/world.js';
import type { BoardInput } from '../../vehicles/board-input.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { CompareHost } from './compare-host.js';
import type { Timeline } from './timeline.js';
import type { Hold } from './twin-run.js';
import { CompareView } from './view/compare-view.js';
import { boardStart } from './view/extent.js';
import type { Picked } from './view/picking.js';

/** In milliseconds of each frame. A scene that needs more plays slower than real time, and the page stays quick. */
const STEP_BUDGET = 24;

export class CompareSession {
  readonly host: CompareHost;
  readonly view: CompareView;
  timeline: Timeline | null = null;
  hold: Hold | undefined;
  /** Where the board began, while it is ridden. */
  ride: Pose | undefined;
  /** Whether the run is being hurried on until the solvers part. */
  private seeking = false;
  /** Whether the last step moved time on, so that the picture is to be drawn between two. */
  private advanced = false;
  private failed = false;
  private spent = 0;

  constructor(private readonly context: SceneContext) {
    this.view = new CompareView(context.stage);
    this.host = new CompareHost(context, () => this.takeUp());
  }

  /** In steps: how far the scrubber reaches. */
  get length(): number {
    const { timeline, host } = this;
    return timeline ? Math.max(timeline.log.end, Math.round(host.seconds * timeline.run.rate)) : 0;
  }

  step(controls: BoardInput): void {
    const { timeline, hold, ride } = this;
    if (!timeline) return;
    const byHand = !this.context.playback.flowing;
    const acting = Boolean(hold) || (Boolean(ride) && Object.values(controls).some(Boolean));
    if (acting && timeline.inPast) this.branch();
    const over = timeline.position >= this.length && !hold && !ride && !timeline.input.ride && timeline.run.atRest;
    this.advanced = false;
    if (over || (this.spent > STEP_BUDGET && !byHand)) return;
    this.simulate(() => {
      if (byHand) timeline.catchUp(() => true);
      const { position } = timeline;
      timeline.advance({ hold, ride: ride && { start: ride, controls } });
      this.advanced = timeline.position > position;
    });
  }

  follow(blend: number, seconds: number): void {
    const { timeline, view } = this;
    if (!timeline) return;
    const [until, { divergence }] = [performance.now() + STEP_BUDGET - this.spent, timeline.run];
    const parted = (): boolean => this.seeking && timeline.run.divergence !== divergence;
    this.simulate(() => timeline.catchUp(() => performance.now() < until && !parted()));
    if (this.seeking && (parted() || !timeline.behind)) this.arrive(timeline);
    // Asked for after this picture, which would otherwise count as the answer.
    if (timeline.behind && !this.failed) queueMicrotask(this.context.redraw);
    this.spent = 0;
    const step = Math.min(timeline.position - (this.advanced ? 1 - blend : 0), timeline.log.end);
    view.draw(timeline, Math.max(0, step), seconds, this.hold);
  }

  seek(step: number): void {
    if (!this.timeline) return;
    this.context.playback.paused = true;
    [this.timeline.position, this.hold, this.advanced, this.seeking] = [Math.max(0, step), undefined, false, false];
    this.context.redraw();
  }

  restart(): void {
    this.seek(0);
    if (this.timeline?.disturbed) this.branch();
    this.context.playback.paused = false;
  }

  jumpToDivergence(): void {
    if (!this.timeline) return;
    this.seek(this.length);
    if (this.timeline.run.divergence) this.arrive(this.timeline);
    else this.seeking = true;
  }

  /** Shows a moment of the report, which is of the scene left to itself. */
  showIncident({ time, body }: Incident): void {
    const { timeline } = this;
    if (!timeline) return;
    this.ride = undefined;
    if (timeline.disturbed) this.restart();
    this.seek(Math.round(time * timeline.run.rate));
    if (timeline.run.moving.includes(body.index)) this.view.selected = body.index;
  }

  /** `by` places on among the bodies that move. */
  selectNext(by: number): void {
    const [moving, { selected }] = [this.timeline?.run.moving ?? [], this.view];
    const place = selected === null ? Math.min(by, 0) : moving.indexOf(selected) + by;
    [this.view.selected, this.hold] = [moving.at(place % moving.length) ?? null, undefined];
  }

  /** Says so if the body cannot be dragged. */
  grab({ body, side, point }: Picked): void {
    const { moment, run } = this.timeline!;
    const { motion, mass, name } = run.sides[0].bodies[body];
    if (motion !== 'dynamic' || !Number.isFinite(mass)) return this.context.notices.flash(`No force can move ${name}`);
    this.hold = { body, anchor: toLocal(moment.pose(side, body), point), target: point };
    this.play();
  }

  toggleHold(): void {
    const { timeline, view } = this;
    if (view.selected === null) this.selectNext(1);
    const [body, side] = [view.selected, view.layout.solid];
    if (this.hold || !timeline || body === null) this.hold = undefined;
    else this.grab({ body, side, point: toWorld(timeline.moment.pose(side, body), view.middleOf(timeline, body)) });
  }

  /** Moves the body that is held, or else the view, by so many radians as seen. */
  move(right: number, up: number): void {
    const { hold, view } = this;
    if (hold) this.hold = { ...hold, target: vec3.add(hold.target, view.camera.across(right, up)) };
    else view.camera.pan(right, up);
  }

  toggleRide(): void {
    const { timeline, view } = this;
    if (!timeline) return;
    this.hold = undefined;
    this.ride = this.ride ? undefined : boardStart(timeline.run.sides[0].world, view.extent, view.camera.orbit.yaw);
    this.play();
  }

  private play(): void {
    this.branch();
    [this.context.playback.paused, this.seeking] = [false, false];
  }

  private branch(): void {
    this.timeline?.branch().then(this.context.redraw, (error: unknown) => this.fail(error));
  }

  private arrive({ run: { divergence, rate } }: Timeline): void {
    this.seeking = false;
    if (!divergence) return this.context.notices.flash(`No divergence in ${secondsText(this.length / rate)}`);
    this.seek(Math.round(divergence.time * rate));
    this.view.selected = divergence.body.index;
  }

  private simulate(work: () => void): void {
    if (this.failed) return;
    const start = performance.now();
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
    this.spent += performance.now() - start;
  }

  private fail(error: unknown): void {
    this.failed = true;
    this.context.notices.warn(`${this.host.shown?.subject.title}: the simulation has stopped: ${messageOf(error)}`);
  }

  private takeUp(): void {
    const { shown } = this.host;
    if (shown && shown.timeline !== this.timeline) {
      [this.timeline, this.hold, this.ride] = [shown.timeline, undefined, undefined];
      this.seeking = this.advanced = this.failed = false;
      this.view.show(shown.subject, shown.timeline);
    }
    this.context.redraw();
  }
}
