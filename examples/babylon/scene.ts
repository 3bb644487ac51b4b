/** An ordinary Babylon scene with Havok, which knows nothing of Skyroll: a sky, a light and a plain far below. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import HavokPhysics from '@babylonjs/havok';
import wasm from '@babylonjs/havok/lib/esm/HavokPhysics.wasm?url';

function chequers(scene: Scene): StandardMaterial {
  const dark = [70, 120, 90, 255];
  const light = [90, 145, 105, 255];
  const pixels = Uint8Array.of(...dark, ...light, ...light, ...dark);
  const texture = RawTexture.CreateRGBATexture(pixels, 2, 2, scene, false, false, RawTexture.NEAREST_SAMPLINGMODE);
  texture.wrapU = texture.wrapV = RawTexture.WRAP_ADDRESSMODE;
  texture.uScale = texture.vScale = 60;
  const material = new StandardMaterial('chequers', scene);
  material.diffuseTexture = texture;
  material.specularColor.setAll(0);
  return material;
}

export async function createScene(canvas: HTMLCanvasElement): Promise<Scene> {
  const engine = new Engine(canvas, true);
  const scene = new Scene(engine);
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, await HavokPhysics({ locateFile: () => wasm })));
  scene.activeCamera = new FreeCamera('camera', new Vector3(100, 0, -20), scene);
  new HemisphericLight('light', Vector3.Up(), scene).groundColor.set(0.6, 0.6, 0.7);

  scene.clearColor.set(0.62, 0.78, 0.95, 1);
  scene.fogMode = Scene.FOGMODE_EXP;
  scene.fogDensity = 0.0018;
  scene.fogColor.set(0.62, 0.78, 0.95);
  CreateGround('plain', { width: 6000, height: 6000 }, scene).material = chequers(scene);

  engine.runRenderLoop(() => scene.render());
  addEventListener('resize', () => engine.resize());
  canvas.focus();
  return scene;
}
