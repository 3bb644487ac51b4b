/** An ordinary Babylon scene with Havok, which knows nothing of Skyroll: the inside of a ring-shaped tunnel. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { PhysicsShapeMesh } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import HavokPhysics from '@babylonjs/havok';
import wasm from '@babylonjs/havok/lib/esm/HavokPhysics.wasm?url';

function chequers(scene: Scene): StandardMaterial {
  const dark = [50, 80, 130, 255];
  const light = [130, 170, 215, 255];
  const pixels = Uint8Array.of(...dark, ...light, ...light, ...dark);
  const texture = RawTexture.CreateRGBATexture(pixels, 2, 2, scene, false, false, RawTexture.NEAREST_SAMPLINGMODE);
  texture.wrapU = texture.wrapV = RawTexture.WRAP_ADDRESSMODE;
  texture.uScale = 40;
  texture.vScale = 8;
  const material = new StandardMaterial('chequers', scene);
  material.diffuseTexture = texture;
  material.specularColor.setAll(0);
  material.backFaceCulling = false;
  return material;
}

export async function createScene(canvas: HTMLCanvasElement): Promise<Scene> {
  const engine = new Engine(canvas, true);
  const scene = new Scene(engine);
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, await HavokPhysics({ locateFile: () => wasm })));
  scene.activeCamera = new FreeCamera('camera', new Vector3(100, 0, -20), scene);
  new HemisphericLight('light', Vector3.Up(), scene).groundColor.set(1.3, 1.1, 0.9);

  const tunnel = CreateTorus('tunnel', { diameter: 200, thickness: 30, tessellation: 96 }, scene);
  tunnel.material = chequers(scene);
  const body = new PhysicsBody(tunnel, PhysicsMotionType.STATIC, false, scene);
  body.shape = new PhysicsShapeMesh(tunnel, scene);

  engine.runRenderLoop(() => scene.render());
  addEventListener('resize', () => engine.resize());
  canvas.focus();
  return scene;
}
