/** The picture: the scene's meshes and marks, under the camera that looks on or the one that chases the board. */
import { CameraRig } from '../../../camera/camera-rig.js';
import { cameraObstruction } from '../../../camera/world-obstruction.js';
import { toWorld } from '../../../core/math/pose.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { element, required } from '../../panels/dom.js';
import type { Screen } from '../../render/framing.js';
import { camerasOf, sightLine } from '../../render/projection.js';
import { measureScreen } from '../../render/screen.js';
import type { Stage, View } from '../../render/stage.js';
import type { Subject } from '../compare-host.js';
import type { Timeline } from '../timeline.js';
import type { Hold } from '../twin-run.js';
import { CompareCamera } from './compare-camera.js';
import { boxExtent, sizeOf } from './extent.js';
import type { Extent } from './extent.js';
import { isHologram, SHARED_LAYER, SIDE_LAYERS } from './layout.js';
import type { Layout } from './layout.js';
import { Marks } from './marks.js';
import { pick } from './picking.js';
import type { Picked } from './picking.js';
import { SceneMeshes } from './scene-meshes.js';

/** In radians: how far a press may miss a small body. A finger is blunter than a cursor. */
const SLACK = { mouse: 0.008, touch: 0.035 } as const;
/** A close-up shows this many of a body's radii to each side. */
const CLOSE_UP = 3;
/** The near and far planes, as multiples of the distance to what is looked at. The sky needs the least far one, in metres. */
const [NEAR, FAR, MIN_FAR] = [0.02, 20, 20_000];
/** Of a half of the split view, the share that is left clear at each edge. */
const MARGIN = 0.04;

export class CompareView {
  readonly camera = new CompareCamera();
  /** Laid out by the style sheet over the part of the view that no panel covers. */
  readonly free = element('div', { class: 'free-view' });
  layout: Layout = { split: false, solid: 0 };
  selected: number | null = null;
  /** Whether the camera follows the selected body. */
  close = false;
  private meshes: SceneMeshes | null = null;
  private region: Extent | null = null;
  private readonly marks: readonly Marks[];
  private readonly rigs = [new CameraRig(), new CameraRig()];
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');
  private step = 0;

  constructor(private readonly stage: Stage) {
    this.marks = SIDE_LAYERS.map((_, side) => new Marks(stage, side));
    stage.scene.doNotHandleCursors = true;
  }

  get extent(): Extent {
    return this.meshes!.extent;
  }

  /** Whether the stage puts the halves of a split view one above the other. */
  get stacked(): boolean {
    const canvas = required('view');
    return canvas.clientHeight > canvas.clientWidth;
  }

  show(subject: Subject, { run }: Timeline): void {
    if (subject === this.meshes?.subject) return;
    this.meshes?.dispose();
    this.meshes = new SceneMeshes(this.stage, subject, run.geometry, run.sides.length);
    [this.selected, this.close, this.region] = [null, false, null];
    this.camera.reset(subject.view);
    this.stage.surround(this.extent);
    // The haze is set for a track, and would hide a scene of kilometres.
    this.stage.shading.weather[2] = Math.max(this.stage.shading.weather[2], FAR * sizeOf(this.extent));
  }

  /** `step` may lie between two. `seconds` have passed since the last picture. */
  draw(timeline: Timeline, step: number, seconds: number, hold: Hold | undefined): void {
    const { stage, layout, meshes } = this;
    const { moment, run, input } = timeline;
    timeline.log.read(step, moment.records);
    moment.time = step / run.rate;
    const riding = Number.isFinite(moment.pose(0, moment.board).position[0]);
    // A camera that followed a dragged body would carry the pointer's target along with it.
    if (!hold || !this.region) this.region = this.regionOf(timeline);
    if (!riding || (seconds === 0 && step !== this.step)) for (const rig of this.rigs) rig.snap();
    this.step = step;
    const onlooker = this.camera.view(this.region, this.screen());
    const viewOf = (side: number): View => (riding ? this.chase(timeline, side, seconds) : onlooker);
    const view = viewOf(layout.split ? 0 : layout.solid);
    stage.setView(view);
    stage.setSecondView(layout.split ? viewOf(1) : null);
    const range = vec3.distance(view.position, view.target);
    camerasOf(stage).forEach((camera, side) => {
      camera.layerMask = SHARED_LAYER | (layout.split ? SIDE_LAYERS[side] : SIDE_LAYERS[0] | SIDE_LAYERS[1]);
      [camera.minZ, camera.maxZ] = [(riding ? NEAR / 4 : NEAR) * range, Math.max(MIN_FAR, FAR * range)];
    });

    meshes!.draw(moment, layout);
    meshes!.focusShadows();
    const selected = this.selected === null ? null : { body: this.selected, geometry: run.geometry[this.selected] };
    const marked = { selected, hold: hold ?? input.hold, ride: input.ride, time: moment.time };
    run.sides.forEach((_, side) => this.marks[side].draw(moment, marked, isHologram(layout, side)));
  }

  pick({ moment, run }: Timeline, event: PointerEvent): Picked | null {
    const { split, solid } = this.layout;
    const { left, top, width, height } = this.stage.engine.getRenderingCanvasClientRect()!;
    const second = this.stacked ? event.clientY > top + height / 2 : event.clientX > left + width / 2;
    const sides = split ? [Number(second)] : [solid, 1 - solid].slice(0, run.sides.length);
    const slack = SLACK[event.pointerType === 'touch' ? 'touch' : 'mouse'];
    return pick(this.meshes!.subject.scene, this.meshes!.pieces, moment, sides, sightLine(this.stage, event), slack);
  }

  /** In the body's own frame. */
  middleOf({ run }: Timeline, body: number): Vec3 {
    return vec3.lerp(run.geometry[body].min, run.geometry[body].max, 0.5);
  }

  private regionOf(timeline: Timeline): Extent {
    const { selected, layout } = this;
    if (!this.close || selected === null) return this.extent;
    const middle = toWorld(timeline.moment.pose(layout.solid, selected), this.middleOf(timeline, selected));
    if (!Number.isFinite(vec3.length(middle))) return this.extent;
    const reach = vec3.scale([1, 1, 1], CLOSE_UP * timeline.run.geometry[selected].radius);
    return boxExtent({ min: vec3.sub(middle, reach), max: vec3.add(middle, reach) });
  }

  /** Of the whole view, or of a half. */
  private screen(): Screen {
    const whole = measureScreen(this.free);
    if (!this.layout.split) return whole;
    const { stacked } = this;
    const [width, height] = stacked ? [whole.width, whole.height / 2] : [whole.width / 2, whole.height];
    const [top, bottom] = stacked
      ? [MARGIN * height, (1 - MARGIN) * height]
      : [Math.max(0, whole.free.top), Math.min(height, whole.free.bottom)];
    return { width, height, free: { left: MARGIN * width, right: (1 - MARGIN) * width, top, bottom } };
  }

  private chase({ moment, run }: Timeline, side: number, seconds: number): View {
    const { position, rotation } = moment.pose(side, moment.board);
    const [forward, up] = [vec3.Z, vec3.Y].map((axis) => quat.rotate(rotation, axis));
    const frame = { position, forward, up, velocity: vec3.scale(forward, moment.speed(side, moment.board)) };
    const board = run.boards.at(side);
    this.rigs[side].reducedMotion = this.calm.matches;
    return this.rigs[side].update(frame, seconds, board && cameraObstruction(run.sides[side].world, board.body));
  }
}
