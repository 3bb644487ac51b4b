/** Ordinary Babylon physics, which does not know what plugin it runs on. */
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import '@babylonjs/core/Culling/ray.js';
import { KeyboardEventTypes } from '@babylonjs/core/Events/keyboardEvents.js';
import { PointerEventTypes } from '@babylonjs/core/Events/pointerEvents.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { addCar } from './car.js';
import { addCharacter } from './character.js';
import { addBox } from './parts.js';
import { addRagdoll } from './ragdoll.js';

const ROWS = 10;

export function buildYard(scene: Scene): void {
  const camera = new ArcRotateCamera('camera', -1.35, 1.15, 21, new Vector3(0, 3.6, 2), scene);
  camera.inputs.removeByType('ArcRotateCameraKeyboardMoveInput');
  camera.attachControl();
  new HemisphericLight('light', new Vector3(0.5, 1, -0.7), scene).groundColor.set(0.3, 0.3, 0.35);
  scene.clearColor.set(0.55, 0.68, 0.82, 1);

  addBox(scene, 'ground', [200, 1, 200], [0, -0.5, 0], 0, '#6f7b86');
  for (let step = 1; step <= 6; step++)
    addBox(scene, 'step', [4, 0.3 * step, 0.8], [6, 0.15 * step, 0.8 * step], 0, step % 2 ? '#aab4be' : '#98a3ae');
  for (let row = 0; row < ROWS; row++) {
    for (let i = 0; i < ROWS - row; i++) {
      const color = ['#c98f5a', '#b57a48', '#dba673'][(i + 2 * row) % 3];
      addBox(scene, 'crate', [0.7, 0.7, 0.7], [0.74 * (i + row / 2) - 7, 0.35 + 0.7 * row, 7], 4, color);
    }
  }

  const held = new Set<string>();
  scene.onKeyboardObservable.add(({ type, event }) =>
    held[type === KeyboardEventTypes.KEYDOWN ? 'add' : 'delete'](event.code),
  );
  const key = (plus: string, minus: string): number => Number(held.has(plus)) - Number(held.has(minus));
  addCar(scene, new Vector3(-4, 0, -3), key);
  addRagdoll(scene, new Vector3(4.15, 5, 3.4));
  addCharacter(scene, new Vector3(7, 1, -3), key);

  scene.onPointerObservable.add(({ pickInfo }) => {
    if (!pickInfo?.ray) return;
    const { origin, direction } = pickInfo.ray;
    const hit = scene.getPhysicsEngine()?.raycast(origin, origin.add(direction.scale(200)));
    hit?.body?.applyImpulse(direction.scale(12 * (hit.body.getMassProperties().mass ?? 0)), hit.hitPointWorld);
  }, PointerEventTypes.POINTERTAP);
}
