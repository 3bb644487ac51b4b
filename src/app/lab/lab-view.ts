/** Draws a recorded run: the bench, each solver's bodies with their trails, and the exact answer as a white cage. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Marker } from '../../compare/lab/experiment.js';
import { HULL } from '../../vehicles/board/hull.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import type { SolverName } from '../../physics/world.js';
import { Beams } from '../render/beams.js';
import { craftModel } from '../render/craft-model.js';
import { toMesh } from '../render/geometry.js';
import { flushOrFree, Instances } from '../render/instances.js';
import { SOLVER_COLORS } from '../render/palette.js';
import type { Rgb } from '../render/palette.js';
import type { Pose } from '../render/pose-history.js';
import { shapeParts } from '../render/shape-geometry.js';
import type { Pattern, ShapePart } from '../render/shape-geometry.js';
import type { Stage } from '../render/stage.js';
import type { RecordedRun } from './lab-host.js';
import { benchMaterial, bodyMaterial } from './lab-materials.js';
import { poseAt } from './recording.js';
import type { RecordedBody } from './recording.js';
import { boundsOf, exactPaths, floorUnder, tracedPoint, wholeSubject } from './subject.js';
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

/** A hover board collides as a box, and is drawn as the craft. */
const CRAFT: readonly ShapePart[] = [
  {
    key: 'craft',
    pattern: 'plain',
    geometry: craftModel,
    scale: [1, 1, 1],
    position: vec3.ZERO,
    rotation: quat.IDENTITY,
  },
];

/** Shapes in one kind of material. For each frame, `add` every shape and then `flush`. */
class Layer {
  readonly #batches = new Map<string, Instances>();
  readonly #parts = new WeakMap<Shape, readonly ShapePart[]>();

  constructor(private readonly material: (pattern: Pattern) => ShaderMaterial) {}

  add({ shape, name }: { shape: Shape; name?: string }, { position, rotation }: Pose, color: Rgb): void {
    const parts = this.#parts.get(shape) ?? (name === HULL.name ? CRAFT : shapeParts(shape));
    this.#parts.set(shape, parts);
    for (const { key, pattern, geometry, scale, ...part } of parts) {
      const batch = this.#batches.get(key) ?? new Instances(toMesh(key, geometry(), this.material(pattern)));
      this.#batches.set(key, batch);
      const center = vec3.add(position, quat.rotate(rotation, part.position));
      batch.add(center, quat.multiply(rotation, part.rotation), scale, color);
    }
  }

  /** A slider can make a new mesh at every notch, so those out of use are freed. */
  flush(): void {
    flushOrFree(this.#batches);
  }
}

/** The place of the body that a label points at, and its radius. */
export type Anchors = Partial<Record<SolverName | 'exact', { readonly position: Vec3; readonly radius: number }>>;

function anchorOn(recorded: RecordedRun, shape: Shape, { position, rotation }: Pose): Anchors['exact'] {
  const point = tracedPoint(recorded, shape);
  const radius = shape.type === 'box' ? Math.min(...shape.halfExtents) : reachOf(shape);
  return { position: vec3.add(position, quat.rotate(rotation, point)), radius: point === vec3.ZERO ? radius : 0 };
}

export interface Lens {
  readonly eye: Vec3;
  /** The metres that one CSS pixel covers at a point. */
  pixel(point: Vec3): number;
}

export class LabView {
  readonly #bench: Layer;
  readonly #bodies: readonly Layer[];
  readonly #trails: Beams;
  readonly #cages: Beams;
  #shown: RecordedRun | null = null;
  #paths: readonly Vec3[] = [];
  #floor: Marker | null = null;

  constructor(private readonly stage: Stage) {
    const { shading } = stage;
    this.#bench = new Layer((pattern) => benchMaterial(shading, pattern));
    this.#bodies = LOOKS.map(({ side }) => new Layer((pattern) => bodyMaterial(shading, pattern, side)));
    this.#trails = new Beams(shading, 'lab trails');
    this.#cages = new Beams(shading, 'exact answer', true);
  }

  /** `step` may lie between two steps. With no run, the view is emptied. */
  draw(recorded: RecordedRun | null, step: number, lens: Lens): Anchors {
    const anchors: Anchors = {};
    if (recorded) {
      if (this.#shown !== recorded) this.#prepare(recorded);
      const bench = recorded.sides.custom.bodies.filter(({ motion }) => motion !== 'dynamic');
      bench.forEach((body, i) => this.#bench.add(body, poseAt(body, step), BENCH_COLORS[i % 2]));
      if (bench.length === 0 && this.#floor) this.#bench.add(this.#floor, this.#floor, BENCH_COLORS[0]);
      LOOKS.forEach(({ solver }, i) => (anchors[solver] = this.#drawSolver(recorded, i, step, lens)));
      anchors.exact = this.#drawExact(recorded, step / recorded.settings.rate, lens);
    }
    for (const part of [this.#bench, ...this.#bodies, this.#trails, this.#cages]) part.flush();
    return anchors;
  }

  #prepare(recorded: RecordedRun): void {
    const bounds = boundsOf(wholeSubject(recorded));
    this.stage.surround(bounds);
    [this.#shown, this.#paths, this.#floor] = [recorded, exactPaths(recorded), floorUnder(bounds)];
  }

  #drawSolver(recorded: RecordedRun, index: number, step: number, lens: Lens): Anchors[SolverName] {
    const look = LOOKS[index];
    const color = SOLVER_COLORS[look.solver];
    const bodies = recorded.sides[look.solver]?.bodies.filter(({ motion }) => motion === 'dynamic') ?? [];
    for (const body of bodies) {
      this.#bodies[index].add(body, poseAt(body, step), color);
      this.#drawTrail(body, tracedPoint(recorded, body.shape), step, (from, to) => {
        const radius = TRAIL_RADIUS * lens.pixel(to);
        const across = vec3.normalize(vec3.cross(vec3.sub(to, from), vec3.sub(to, lens.eye)));
        const shift = vec3.scale(across, Math.sign(vec3.dot(across, TRAIL_SIDE)) * look.side * radius);
        this.#trails.line(vec3.add(from, shift), vec3.add(to, shift), radius, color);
      });
    }
    const subject = bodies.at(recorded.setup.subject ?? -1);
    if (!subject) return undefined;
    const pose = poseAt(subject, step);
    const pad = { position: pose.position, radius: reachOf(subject.shape), glow: vec3.scale(color, 0.16), shadow: 0.5 };
    this.stage.shading.setPad(look, pad);
    return anchorOn(recorded, subject.shape, pose);
  }

  #drawTrail(body: RecordedBody, point: Vec3, until: number, line: (from: Vec3, to: Vec3) => void): void {
    const at = (step: number): Vec3 => {
      const { position, rotation } = poseAt(body, step);
      return vec3.add(position, quat.rotate(rotation, point));
    };
    const stride = Math.max(1, Math.ceil(until / TRAIL_PIECES));
    for (let [step, from] = [0, at(0)]; step < until; step += stride) {
      const to = at(Math.min(step + stride, until));
      line(from, to);
      from = to;
    }
  }

  #drawExact(recorded: RecordedRun, time: number, lens: Lens): Anchors['exact'] {
    for (const point of this.#paths) this.#trails.dot(point, PATH_RADIUS * lens.pixel(point), WHITE);
    const markers = recorded.setup.markers(time);
    for (const marker of markers) {
      const radius = CAGE_RADIUS * lens.pixel(marker.position);
      for (const [from, to] of wireOutline(marker.shape, marker, lens.eye)) this.#cages.line(from, to, radius, WHITE);
    }
    const subject = markers.at(recorded.setup.subject ?? -1);
    return subject && anchorOn(recorded, subject.shape, subject);
  }
}
