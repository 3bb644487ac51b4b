import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { CameraView } from '../camera/camera-rig.js';
import { CAMERA_CLEARANCE } from '../camera/world-obstruction.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';

/** The camera that each of ours took over from. Boards may be disposed of in any order, so it is followed as a chain. */
const replaced = new WeakMap<Camera, Camera | null>();

/** Makes a camera and gives it the scene, with the range and layers of the one before. */
export function takeCamera(scene: Scene): TargetCamera {
  const previous = scene.activeCamera;
  const camera = new TargetCamera('hover board camera', Vector3.Zero(), scene);
  camera.minZ = CAMERA_CLEARANCE / 2;
  camera.updateUpVectorFromRotation = true;
  if (previous) {
    camera.maxZ = previous.maxZ;
    camera.layerMask = previous.layerMask;
  }
  replaced.set(camera, previous);
  scene.activeCamera = camera;
  return camera;
}

export function showView(camera: TargetCamera, { position, target, up, fov }: CameraView): void {
  // A camera looks along its +Z in a left-handed scene, and along its -Z in a right-handed one.
  const axis = camera.getScene().useRightHandedSystem ? vec3.sub(position, target) : vec3.sub(target, position);
  const z = vec3.normalize(axis);
  camera.position.set(...position);
  camera.rotationQuaternion = new Quaternion(...quat.facing(z, vec3.normalize(vec3.reject(up, z))));
  camera.fov = fov;
}

/** Disposes of the camera. If it was still the active one, the one before it is again. */
export function releaseCamera(camera: TargetCamera): void {
  const scene = camera.getScene();
  let previous = replaced.get(camera);
  while (previous?.isDisposed()) previous = replaced.get(previous);
  if (previous && scene.activeCamera === camera) scene.activeCamera = previous;
  if (!camera.isDisposed()) camera.dispose();
}
