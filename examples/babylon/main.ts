import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { createHoverBoard } from 'skyroll/babylon';
import { createScene } from './scene.js';

const scene = await createScene(document.querySelector('canvas')!); // Your own, with Havok enabled.
const board = createHoverBoard(scene, { position: new Vector3(100, -14, 0), topSpeed: 40 });

scene.onAfterRenderObservable.add(() => {
  document.querySelector('output')!.value = `${board.speed.toFixed(0)} m/s`;
});
Object.assign(window, { scene, board }); // To try things in the console.
