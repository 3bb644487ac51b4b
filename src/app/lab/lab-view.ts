/** Draws a recorded run: the bench, each solver's bodies with their trails and joints, and the exact answer as a white cage. */
import type { Marker } from '../../compare/lab/experiment.js';
import { boundsOf } from '../../core/math/bounds.js';
import { toWorld } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { worldFrame } from '../../physics/joint-coordinates.js';
import type { Shape } from '../../physics/shape.js';
import type { SolverName } from '../../physics/world.js';
import { Beams } from '../render/beams.js';
import { JointOverlay } from '../render/joint-overlay.js';
import type { DrawnJoint } from '../render/joint-overlay.js';
import { SOLVER_COLORS } from '../render/palette.js';
import type { Rgb } from '../render/palette.js';
import type { Stage } from '../render/stage.js';
import type { RecordedRun } from './lab-host.js';
import { benchMaterial, bodyMaterial } from './lab-materials.js';
import { poseAt } from './recording.js';
import type { RecordedBody } from './recording.js';
import { ShapeLayer } from './shape-layer.js';
import { exactPaths, floorUnder, offsetOf, offsetsOf, tracedPoint, wholeSubject } from './subject.js';
import { reachOf, wireOutline } from './wire-outline.js';

const WHITE: Rgb = [1, 1, 1];
/** Neighbouring pieces of the bench take turns, so that a seam shows. */
const BENCH_COLORS: readonly Rgb[] = [
  [0.17, 0.15, 0.33],
  [0.23, 0.19, 0.42],
];
/** Each solver keeps to its own side of a body and of a trail, so that both show where they coincide. */
const LOOKS = [
  { solver: 'havok', side: 1 },
  { solver: 'custom', side: -1 },
] as const;
/** In CSS pixels. */
const [CAGE_RADIUS, PATH_RADIUS, TRAIL_RADIUS] = [1, 1.3, 1.5];
/** Tells a trail's two sides apart whichever way it runs, so that a return trip covers only its own colour. */
const TRAIL_SIDE: Vec3 = [0.4, 0.9, -0.1];
/** The most pieces in one trail. */
const TRAIL_PIECES = 360;
/** With more bodies only one leaves a trail, and with more joints their anchors and limits are not drawn. */
const [MOST_TRAILS, MOST_OUTLINED_JOINTS] = [5, 20];

/** The place of the body that a label points at, and its radius. */
export type Anchors = Partial<Record<SolverName | 'exact', { readonly position: Vec3; readonly radius: number }>>;

function anchorOn(recorded: RecordedRun, shape: Shape, pose: Pose): Anchors['exact'] {
  const point = tracedPoint(recorded, shape);
  const radius = shape.type === 'box' ? Math.min(...shape.halfExtents) : reachOf(shape);
  return { position: toWorld(pose, point), radius: point === vec3.ZERO ? radius : 0 };
}

export interface Lens {
  readonly eye: Vec3;
  /** The metres that one CSS pixel covers at a point. */
  pixel(point: Vec3): number;
}

function shifted<T extends Pose>(pose: T, offset: Vec3): T {
  return { ...pose, position: vec3.add(pose.position, offset) };
}

type Line = (from: Vec3, to: Vec3) => void;

/** From each body to its anchor, and from anchor to anchor: a rod or a string, or else a joint that has come apart. */
function drawLinks(joints: readonly DrawnJoint<Pose>[], line: Line): void {
  for (const { a, b, frameA, frameB } of joints) {
    const [onA, onB] = [worldFrame(a, frameA).position, worldFrame(b, frameB).position];
    line(a.position, onA);
    line(onA, onB);
    if (b) line(onB, b.position);
  }
}

function drawTrail(body: RecordedBody, point: Vec3, until: number, line: Line): void {
  const at = (step: number): Vec3 => toWorld(poseAt(body, step), point);
  const stride = Math.max(1, Math.ceil(until / TRAIL_PIECES));
  for (let [step, from] = [0, at(0)]; step < until; step += stride) {
    const to = at(Math.min(step + stride, until));
    line(from, to);
    from = to;
  }
}

export class LabView {
  readonly #bench: ShapeLayer;
  /** For each of `LOOKS`, where the two share a place. */
  readonly #bodies: readonly ShapeLayer[];
  readonly #bodiesApart: ShapeLayer;
  readonly #trails: Beams;
  readonly #cages: Beams;
  readonly #joints: JointOverlay;
  #shown: RecordedRun | null = null;
  #paths: readonly Vec3[] = [];
  #floor: Marker | null = null;

  constructor(private readonly stage: Stage) {
    const { shading } = stage;
    this.#bench = new ShapeLayer((pattern) => benchMaterial(shading, pattern));
    this.#bodies = LOOKS.map(({ side }) => new ShapeLayer((pattern) => bodyMaterial(shading, pattern, side)));
    this.#bodiesApart = new ShapeLayer((pattern) => bodyMaterial(shading, pattern, 0));
    this.#trails = new Beams(shading, 'lab trails');
    this.#cages = new Beams(shading, 'exact answer', true);
    this.#joints = new JointOverlay(shading);
  }

  /** `step` may lie between two steps. With no run, the view is emptied. */
  draw(recorded: RecordedRun | null, step: number, lens: Lens): Anchors {
    const anchors: Anchors = {};
    const joints: DrawnJoint<Pose>[] = [];
    if (recorded) {
      if (this.#shown !== recorded) this.#prepare(recorded);
      this.#drawBench(recorded, step);
      LOOKS.forEach(({ solver }, i) => {
        anchors[solver] = this.#drawSolver(recorded, i, step, lens);
        const posed = jointsAt(recorded, solver, step);
        drawLinks(posed, this.#lineOf(i, lens));
        if (posed.length <= MOST_OUTLINED_JOINTS) joints.push(...posed.filter(({ type }) => type !== 'distance'));
      });
      anchors.exact = this.#drawExact(recorded, step / recorded.settings.rate, lens);
    }
    this.#joints.draw(joints, (pose) => pose);
    for (const part of [this.#bench, ...this.#bodies, this.#bodiesApart, this.#trails, this.#cages]) part.flush();
    return anchors;
  }

  #prepare(recorded: RecordedRun): void {
    const bounds = boundsOf(wholeSubject(recorded));
    this.stage.surround(bounds);
    [this.#shown, this.#paths, this.#floor] = [recorded, exactPaths(recorded), floorUnder(bounds)];
  }

  #drawBench(recorded: RecordedRun, step: number): void {
    const bench = recorded.sides.custom.bodies.filter(({ motion }) => motion !== 'dynamic');
    if (bench.length === 0 && this.#floor) this.#bench.add(this.#floor, this.#floor, BENCH_COLORS[0]);
    // A floor that is wide enough serves both copies.
    const { apart = 0 } = recorded.setup;
    const isShared = bench.some(({ shape }) => shape.type === 'box' && shape.halfExtents[0] > apart);
    for (const offset of isShared ? [vec3.ZERO] : offsetsOf(recorded)) {
      bench.forEach((body, i) => this.#bench.add(body, shifted(poseAt(body, step), offset), BENCH_COLORS[i % 2]));
    }
  }

  /** Draws in a solver's colour, on its own side of the line. */
  #lineOf(index: number, lens: Lens): Line {
    const { solver, side } = LOOKS[index];
    return (from, to) => {
      const radius = TRAIL_RADIUS * lens.pixel(to);
      const across = vec3.normalize(vec3.cross(vec3.sub(to, from), vec3.sub(to, lens.eye)));
      const shift = vec3.scale(across, Math.sign(vec3.dot(across, TRAIL_SIDE)) * side * radius);
      this.#trails.line(vec3.add(from, shift), vec3.add(to, shift), radius, SOLVER_COLORS[solver]);
    };
  }

  #drawSolver(recorded: RecordedRun, index: number, step: number, lens: Lens): Anchors[SolverName] {
    const look = LOOKS[index];
    const { apart, subject: plotted = -1 } = recorded.setup;
    const [color, offset] = [SOLVER_COLORS[look.solver], offsetOf(recorded, look.solver)];
    const bodies = recorded.sides[look.solver]?.bodies.filter(({ motion }) => motion === 'dynamic') ?? [];
    const layer = apart ? this.#bodiesApart : this.#bodies[index];
    for (const body of bodies) layer.add(body, shifted(poseAt(body, step), offset), color);
    const subject = bodies.at(plotted);
    if (!subject) return undefined;
    const pose = shifted(poseAt(subject, step), offset);
    const pad = { position: pose.position, radius: reachOf(subject.shape), glow: vec3.scale(color, 0.16), shadow: 0.5 };
    this.stage.shading.setPad(look, apart ? null : pad);
    for (const body of apart ? [] : bodies.length > MOST_TRAILS ? [subject] : bodies) {
      drawTrail(body, tracedPoint(recorded, body.shape), step, this.#lineOf(index, lens));
    }
    return anchorOn(recorded, subject.shape, pose);
  }

  #drawExact(recorded: RecordedRun, time: number, lens: Lens): Anchors['exact'] {
    const { setup } = recorded;
    for (const point of this.#paths) this.#trails.dot(point, PATH_RADIUS * lens.pixel(point), WHITE);
    const markers = offsetsOf(recorded).map((offset) => {
      for (const guide of setup.guides ?? []) {
        const points = guide.map((point) => vec3.add(point, offset));
        points.slice(1).forEach((to, i) => this.#trails.line(points[i], to, CAGE_RADIUS * lens.pixel(to), WHITE));
      }
      return setup.markers(time).map((marker) => shifted(marker, offset));
    });
    for (const marker of markers.flat()) {
      const radius = CAGE_RADIUS * lens.pixel(marker.position);
      for (const [from, to] of wireOutline(marker.shape, marker, lens.eye)) this.#cages.line(from, to, radius, WHITE);
    }
    const subject = markers[0].at(setup.subject ?? -1);
    return subject && anchorOn(recorded, subject.shape, subject);
  }
}

/** A solver's joints, with the poses of their bodies in place of the bodies. */
function jointsAt(recorded: RecordedRun, solver: SolverName, step: number): DrawnJoint<Pose>[] {
  const offset = offsetOf(recorded, solver);
  const poseOf = (body: RecordedBody): Pose => shifted(poseAt(body, step), offset);
  return (recorded.sides[solver]?.joints ?? []).map((joint) =>
    joint.b
      ? { ...joint, a: poseOf(joint.a), b: poseOf(joint.b) }
      : { ...joint, a: poseOf(joint.a), b: null, frameB: shifted(joint.frameB, offset) },
  );
}
