import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import type { IPhysicsEnginePluginV2 } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createPhysicsPlugin } from 'skyroll/babylon';
import { buildYard } from './yard.js';

/** The one line in which the two sides differ. */
function createPlugin(name: unknown): Promise<IPhysicsEnginePluginV2> {
  return name === 'havok' ? import('./havok.js').then((havok) => havok.createHavokPlugin()) : createPhysicsPlugin();
}

const [canvas, form] = [document.querySelector('canvas')!, document.querySelector('form')!];
const engine = new Engine(canvas, true);
let scene: Scene | null = null;
let starts = 0;

async function start(): Promise<void> {
  const turn = ++starts;
  const plugin = await createPlugin(new FormData(form).get('plugin'));
  if (turn !== starts) return plugin.dispose();
  scene?.dispose();
  scene = new Scene(engine);
  scene.enablePhysics(new Vector3(0, -9.81, 0), plugin);
  buildYard(scene);
  showCost(scene);
  canvas.focus();
  Object.assign(window, { scene }); // To try things in the console.
}

function showCost(timed: Scene): void {
  let [began, mean] = [0, 0];
  timed.onBeforePhysicsObservable.add(() => (began = performance.now()));
  timed.onAfterPhysicsObservable.add(() => {
    mean += (performance.now() - began - mean) / 30;
    document.querySelector('output')!.value = `Physics: ${mean.toFixed(2)} ms a frame`;
  });
}

form.addEventListener('change', () => void start());
form.addEventListener('submit', (event) => {
  event.preventDefault();
  void start();
});
addEventListener('resize', () => engine.resize());
engine.runRenderLoop(() => scene?.render());
await start();
