/** Between points of the world and points of the page. */
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Stage } from './stage.js';

/** What lies under a point of the page. `direction` has length 1. */
export interface SightLine {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

/** One camera, or two in a split view. */
export function camerasOf({ scene, camera }: Stage): readonly Camera[] {
  return scene.activeCameras?.length ? scene.activeCameras : [camera];
}

/** How far a camera sees to the right and upward, at one metre ahead. */
function spread(camera: Camera): readonly [x: number, y: number] {
  const [half, aspect] = [Math.tan(camera.fov / 2), camera.getEngine().getAspectRatio(camera)];
  return camera.fovMode === Camera.FOVMODE_VERTICAL_FIXED ? [half * aspect, half] : [half, half / aspect];
}

export function sightLine(stage: Stage, { clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): SightLine {
  const box = stage.engine.getRenderingCanvasClientRect() ?? new DOMRect(0, 0, 1, 1);
  const [u, v] = [(clientX - box.left) / box.width, 1 - (clientY - box.top) / box.height];
  const camera =
    camerasOf(stage).find(
      ({ viewport: { x, y, width, height } }) => u >= x && u <= x + width && v >= y && v <= y + height,
    ) ?? stage.camera;
  const { x, y, width, height } = camera.viewport;
  const [right, up] = spread(camera);
  const local = new Vector3(((2 * (u - x)) / width - 1) * right, ((2 * (v - y)) / height - 1) * up, -1);
  const direction = Vector3.TransformNormal(local, Matrix.Invert(camera.getViewMatrix()));
  return { origin: camera.position.asArray(), direction: vec3.normalize(direction.asArray()) };
}

/** Where `camera` shows `point`, in shares of the canvas from its top left. `null` if it is out of sight. */
export function placeOnCanvas(camera: Camera, point: Vec3): readonly [left: number, top: number] | null {
  const seen = Vector3.TransformCoordinates(Vector3.FromArray(point), camera.getViewMatrix());
  const [right, up] = spread(camera);
  const [u, v] = [seen.x / (-seen.z * right), seen.y / (-seen.z * up)];
  if (-seen.z < camera.minZ || Math.abs(u) > 1 || Math.abs(v) > 1) return null;
  const { x, y, width, height } = camera.viewport;
  return [x + (width * (u + 1)) / 2, 1 - y - (height * (v + 1)) / 2];
}
