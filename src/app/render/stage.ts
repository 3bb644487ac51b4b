/** What every scene draws on: the engine, a right-handed scene under the sky, a camera, and a quality that adapts. */
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Effect } from '@babylonjs/core/Materials/effect.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Bounds } from '../../core/math/bounds.js';
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { addBloom } from './bloom.js';
import { QUALITY_SETTINGS, QualityGovernor } from './quality.js';
import type { Quality } from './quality.js';
import { Shading } from './shading.js';
import { Sky } from './sky.js';

class WebGLMissingError extends Error {
  override readonly name = 'WebGLMissingError';
}

export interface View {
  readonly position: Vec3;
  readonly target: Vec3;
  readonly up: Vec3;
  /** Vertical, in radians. On a view taller than it is wide, it spans the width instead. */
  readonly fov: number;
}

export interface Stage {
  readonly engine: Engine;
  readonly scene: Scene;
  readonly camera: TargetCamera;
  /** Makes materials that share the stage's light. */
  readonly shading: Shading;
  /** The level in use now. */
  readonly quality: Quality;
  /** Of the last frame. */
  readonly drawCalls: number;
  /** The browser has taken the WebGL context away. `render` draws nothing until it is back. */
  readonly lost: boolean;
  /** Holds a level, or with `null` lets frame times choose again. */
  forceQuality(quality: Quality | null): void;
  /** Puts the cloud sea below `bounds` and the landmarks around them. */
  surround(bounds: Bounds): void;
  setView(view: View): void;
  /** Shows a second view beside the first, or with `null` goes back to one. */
  setSecondView(view: View | null): void;
  /** Draws a frame. `frameSeconds`, the real time since the last one, steers quality; leave it out for a still. */
  render(frameSeconds?: number): void;
  /** Fits the picture to the canvas, whose size comes from CSS. */
  resize(): void;
  dispose(): void;
}

/** In metres. The near plane must lie inside the clearance that the camera keeps from a wall. */
const [NEAR, FAR] = [0.1, 20_000];
/** In metres: the least and the most that the shadow map reaches from its centre. */
const SHADOW_RADII = [48, 384] as const;
const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe|software|basic render/i;

class StageEngine extends Engine {
  readonly #arrays = new WeakMap<WebGLUniformLocation, Float32Array>();

  /** Babylon sends no unchanged vector or matrix, but sends an array again for every material of a program. */
  override setArray4(uniform: WebGLUniformLocation | null, values: number[] | Float32Array): boolean {
    if (!uniform) return false;
    let sent = this.#arrays.get(uniform);
    let changed = sent?.length !== values.length;
    if (!sent || changed) this.#arrays.set(uniform, (sent = new Float32Array(values.length)));
    for (let i = 0; i < values.length; i++) {
      changed ||= sent[i] !== Math.fround(values[i]);
      sent[i] = values[i];
    }
    return !changed || super.setArray4(uniform, sent);
  }

  /** A lost context measures 0 by 0, which would spoil every camera that is aimed meanwhile. */
  override getRenderWidth(useScreen?: boolean): number {
    return super.getRenderWidth(useScreen) || (this.getRenderingCanvas()?.width ?? 0);
  }

  override getRenderHeight(useScreen?: boolean): number {
    return super.getRenderHeight(useScreen) || (this.getRenderingCanvas()?.height ?? 0);
  }

  /**
   * Runs at the start, and again before the shaders of a lost context are rebuilt. They are few and small, and compiled
   * at once they leave no frame with a mesh missing.
   */
  protected override _initGLContext(): void {
    // oxlint-disable-next-line no-underscore-dangle -- Babylon has no public hook between the two.
    super._initGLContext();
    this.getCaps().parallelShaderCompile = undefined;
  }
}

/** Throws `WebGLMissingError` if the browser cannot draw. */
export function createStage(canvas: HTMLCanvasElement): Stage {
  const options = { alpha: false, antialias: true, stencil: false, powerPreference: 'high-performance' } as const;
  // Asked for here, as Babylon would fall back to WebGL 1, which cannot run these shaders.
  if (!canvas.getContext('webgl2', options)) throw new WebGLMissingError('This browser offers no WebGL 2.');
  // A shader that is released while the context is lost is not rebuilt, yet Babylon hands it out again. They are few.
  Effect.PersistentMode = true;
  return new BabylonStage(canvas, new StageEngine(canvas, true, { ...options }));
}

class BabylonStage implements Stage {
  readonly scene: Scene;
  readonly camera: TargetCamera;
  readonly shading: Shading;
  drawCalls = 0;
  lost = false;
  readonly #sky: Sky;
  readonly #governor: QualityGovernor;
  #forced: Quality | null = null;
  #applied: Quality | null = null;
  #second: TargetCamera | null = null;
  #removeBloom: (() => void) | null = null;
  #view: View = { position: [0, 3, -10], target: vec3.ZERO, up: vec3.Y, fov: 1 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    readonly engine: Engine,
  ) {
    engine.onContextLostObservable.add(() => this.#lose());
    engine.onContextRestoredObservable.add(() => (this.lost = false));
    // These two maps would keep a key for every geometry and mesh that there has ever been.
    this.scene = new Scene(engine, { useGeometryUniqueIdsMap: false, useMaterialMeshMap: false });
    this.scene.useRightHandedSystem = true;
    this.scene.skipPointerMovePicking = true;
    this.camera = createCamera('camera', this.scene);
    this.shading = new Shading(this.scene);
    this.#sky = new Sky(this.shading);
    const lateness = (part: SubMesh): number => (this.#sky.isBackdrop(part.getMesh()) ? 1 : 0);
    this.scene.setRenderingOrder(0, (a, b) => lateness(a) - lateness(b));
    this.#governor = new QualityGovernor(SOFTWARE_RENDERER.test(engine.getGlInfo().renderer) ? 'low' : 'high');
    this.setView(this.#view);
    this.resize();
  }

  get quality(): Quality {
    return this.#forced ?? this.#governor.quality;
  }

  forceQuality(quality: Quality | null): void {
    this.#forced = quality;
  }

  surround(bounds: Bounds): void {
    this.#sky.surround(bounds);
  }

  setView(view: View): void {
    this.#view = view;
    aim(this.camera, view);
  }

  setSecondView(view: View | null): void {
    if ((view === null) !== (this.#second === null)) {
      this.#second?.dispose();
      this.#second = view && createCamera('second camera', this.scene);
      this.scene.activeCameras = this.#second ? [this.camera, this.#second] : [];
      this.scene.activeCamera = this.camera;
      this.#applied = null;
      this.resize();
    }
    if (view && this.#second) aim(this.#second, view);
  }

  render(frameSeconds = 0): void {
    if (this.lost) return;
    if (!this.#forced) this.#governor.record(frameSeconds);
    if (this.#applied !== this.quality) this.#applyQuality();
    this.shading.weather[0] += frameSeconds;
    this.#focusShadows();
    // oxlint-disable-next-line no-underscore-dangle -- The public reader, SceneInstrumentation, also times every phase.
    const counter = this.engine._drawCalls;
    counter.fetchNewFrame();
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
    this.drawCalls = counter.current;
  }

  resize(): void {
    const [width, height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    const scale = Math.min(devicePixelRatio, Math.sqrt(QUALITY_SETTINGS[this.quality].maxPixels / (width * height)));
    // Through the scaling level, so that the Inspector's own resizing and picking agree with ours.
    this.engine.setHardwareScalingLevel(1 / scale);
    const stacked = height > width;
    const [w, h] = this.#second ? (stacked ? [1, 0.5] : [0.5, 1]) : [1, 1];
    this.camera.viewport = new Viewport(0, 1 - h, w, h);
    if (this.#second) this.#second.viewport = new Viewport(1 - w, 0, w, h);
    const fovMode =
      h * height > w * width ? TargetCamera.FOVMODE_HORIZONTAL_FIXED : TargetCamera.FOVMODE_VERTICAL_FIXED;
    for (const camera of [this.camera, this.#second]) if (camera) camera.fovMode = fovMode;
  }

  dispose(): void {
    this.engine.dispose();
  }

  /** Render targets are dropped, and the next picture makes them anew, with the right depth and samples. */
  #lose(): void {
    this.lost = true;
    this.shading.setShadowSize(0);
    this.#removeBloom?.();
    this.#removeBloom = null;
    this.#applied = null;
  }

  #applyQuality(): void {
    this.#applied = this.quality;
    const { shadowSize, bloom } = QUALITY_SETTINGS[this.quality];
    this.shading.setShadowSize(shadowSize);
    this.#removeBloom?.();
    this.#removeBloom = bloom && !this.#second ? addBloom(this.camera) : null;
    this.resize();
  }

  /** The map's size goes in doublings, so that zooming does not make every shadow's edge swim. */
  #focusShadows(): void {
    const { position, target } = this.#view;
    const wanted = clamp(vec3.distance(position, target), ...SHADOW_RADII);
    const radius = SHADOW_RADII[0] * 2 ** Math.ceil(Math.log2(wanted / SHADOW_RADII[0]));
    this.shading.focusShadows(vec3.addScaled(target, vec3.normalize(vec3.sub(target, position)), radius / 3), radius);
  }
}

function createCamera(name: string, scene: Scene): TargetCamera {
  const camera = new TargetCamera(name, Vector3.Zero(), scene);
  [camera.minZ, camera.maxZ] = [NEAR, FAR];
  camera.rotationQuaternion = Quaternion.Identity();
  camera.updateUpVectorFromRotation = true;
  return camera;
}

/** By a whole rotation, as `setTarget` goes through Euler angles, which fail when looking straight up or down. */
function aim(camera: TargetCamera, { position, target, up, fov }: View): void {
  const back = vec3.normalize(vec3.sub(position, target), vec3.Z);
  const top = vec3.normalize(vec3.reject(up, back), vec3.perpendicular(back));
  camera.position.fromArray(position);
  camera.upVector.fromArray(top);
  camera.rotationQuaternion?.set(...quat.fromBasis(vec3.cross(top, back), top, back));
  camera.fov = fov;
}
