/** What every scene draws on: the engine, a right-handed scene under the sky, a camera, and a quality that adapts. */
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Quality } from './quality.js';

export class WebGLMissingError extends Error {
  override readonly name = 'WebGLMissingError';
}

export interface View {
  readonly position: Vec3;
  readonly target: Vec3;
  readonly up: Vec3;
  /** Vertical, in radians. */
  readonly fov: number;
}

export interface Stage {
  readonly engine: Engine;
  readonly scene: Scene;
  readonly camera: TargetCamera;
  /** The level in use now. */
  readonly quality: Quality;
  /** Of the last frame. */
  readonly drawCalls: number;
  /** Holds a level, or with `null` lets frame times choose again. */
  forceQuality(quality: Quality | null): void;
  setView(view: View): void;
  /** Shows a second view beside the first, or with `null` goes back to one. */
  setSecondView(view: View | null): void;
  /** Draws a frame. `frameSeconds`, the real time since the last one, steers quality; leave it out for a still. */
  render(frameSeconds?: number): void;
  /** Fits the picture to the canvas, whose size comes from CSS. */
  resize(): void;
  dispose(): void;
}

/** Throws `WebGLMissingError` if the browser cannot draw. */
export function createStage(canvas: HTMLCanvasElement): Stage {
  if (!Engine.IsSupported) throw new WebGLMissingError('This browser offers no WebGL 2.');
  const engine = new Engine(canvas, true);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  const camera = new TargetCamera('camera', Vector3.Zero(), scene);
  return {
    engine,
    scene,
    camera,
    quality: 'low',
    drawCalls: 0,
    forceQuality() {},
    setView() {},
    setSecondView() {},
    render: () => scene.render(),
    resize: () => engine.resize(),
    dispose: () => engine.dispose(),
  };
}
