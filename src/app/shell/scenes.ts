import type { SceneEntry } from './scene.js';

/** Every scene, under its name in the address. Each one's code is fetched only when it is opened. */
export const SCENES: Readonly<Record<string, SceneEntry>> = {
  drive: {
    title: 'Drive',
    about:
      'The board holds on to whatever is under it, so walls and ceilings are road too. Switch solver at any speed.',
    load: () => import('../drive/drive-scene.js'),
  },
  roll: {
    title: 'Roll',
    about:
      'The ball rolls on to the beat: steer and jump to the finish. Or drag to steer, and tap or flick up to jump. Red ends a try, and lime throws you.',
    load: () => import('../roll/roll-scene.js'),
  },
  lab: {
    title: 'Lab',
    about:
      'Both solvers run each experiment beside its exact answer, drawn in white. Drag to orbit, and scroll to zoom.',
    load: () => import('../lab/lab-scene.js'),
  },
  compare: {
    title: 'Compare',
    about:
      'Drop in a GLB, glTF, FBX or OBJ to run it on both solvers. Click a body for its plots, and drag it to pull it on both. Drag elsewhere to orbit, with Shift to pan, and scroll to zoom.',
    load: () => import('../compare/compare-scene.js'),
  },
  colliders: {
    title: 'Colliders',
    about:
      'Drop in an FBX, glTF, GLB or OBJ model to see its colliders. Drag a handle to scale it, drag elsewhere to orbit, and scroll to zoom.',
    load: () => import('../colliders/workshop-scene.js'),
  },
  crowd: {
    title: 'Crowd',
    about:
      'Drag a box to select units, and right-click to move, attack or harvest. Point at a stuck unit to see what blocks it. Drag with the right button or two fingers to move the view, and scroll to zoom.',
    load: () => import('../crowd/crowd-scene.js'),
  },
};

export const DEFAULT_SCENE = 'drive';
