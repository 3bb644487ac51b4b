import type { Action } from './actions.js';
import type { Orbiting } from './orbit-gestures.js';

/** For each press of a key: radians of orbit, and the factor of zoom. */
const [TURN, ZOOM] = [0.08, 1.1];

export function orbitActions(camera: Orbiting): Action[] {
  const moves: readonly (readonly [label: string, key: string, run: () => void])[] = [
    ['Orbit left', 'ArrowLeft', () => camera.drag(TURN, 0)],
    ['Orbit right', 'ArrowRight', () => camera.drag(-TURN, 0)],
    ['Orbit up', 'ArrowUp', () => camera.drag(0, TURN)],
    ['Orbit down', 'ArrowDown', () => camera.drag(0, -TURN)],
    ['Zoom in', 'KeyW', () => camera.zoom(1 / ZOOM)],
    ['Zoom out', 'KeyS', () => camera.zoom(ZOOM)],
  ];
  return moves.map(([label, key, run]) => ({ label, group: 'View', keys: [key], repeats: true, run }));
}
