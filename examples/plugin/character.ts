import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CharacterSupportedState, PhysicsCharacterController } from 'skyroll/babylon';
import { paint } from './parts.js';

const GRAVITY = new Vector3(0, -18, 0);

export function addCharacter(scene: Scene, at: Vector3, key: (plus: string, minus: string) => number): void {
  const mesh = paint(CreateCapsule('character', { height: 1.8, radius: 0.4 }, scene), '#7bc96f');
  const character = new PhysicsCharacterController(at, { capsuleHeight: 1.8, capsuleRadius: 0.4 }, scene);
  Object.assign(character, { maxStepHeight: 0.35, acceleration: 0.3, characterMass: 70 });
  scene.onAfterPhysicsObservable.add(() => {
    const dt = Math.min(scene.getEngine().getDeltaTime() / 1000, 0.1) || 1 / 60;
    const wish = new Vector3(key('KeyD', 'KeyA'), 0, key('KeyW', 'KeyS')).normalize().scale(4);
    const support = character.checkSupport(dt, Vector3.Down());
    const stands = support.supportedState === CharacterSupportedState.SUPPORTED;
    const [normal, ground] = stands
      ? [support.averageSurfaceNormal, support.averageSurfaceVelocity]
      : [Vector3.Up(), Vector3.Zero()];
    const before = character.getVelocity();
    const velocity = character.calculateMovement(dt, Vector3.Forward(), normal, before, ground, wish, Vector3.Up());
    if (!stands) velocity.y = before.y + GRAVITY.y * dt;
    else if (key('Space', '')) velocity.y = 7;
    character.setVelocity(velocity);
    character.integrate(dt, support, GRAVITY);
    mesh.position.copyFrom(character.getPosition());
  });
}
