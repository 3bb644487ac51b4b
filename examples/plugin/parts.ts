import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import type { Scene } from '@babylonjs/core/scene.js';

type Triple = [number, number, number];

export function paint(mesh: Mesh, color: string): Mesh {
  const scene = mesh.getScene();
  const look = { diffuseColor: Color3.FromHexString(color), specularColor: Color3.Black() };
  mesh.material = scene.getMaterialByName(color) ?? Object.assign(new StandardMaterial(color, scene), look);
  return mesh;
}

export function addBox(
  scene: Scene,
  name: string,
  [width, height, depth]: Triple,
  at: Triple,
  mass: number,
  color: string,
): PhysicsAggregate {
  const mesh = paint(CreateBox(name, { width, height, depth }, scene), color);
  mesh.position = new Vector3(...at);
  return new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass, friction: 0.8, restitution: 0 }, scene);
}
