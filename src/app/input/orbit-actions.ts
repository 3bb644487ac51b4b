import type { Action } from './actions.js';
import { COMMON_KEYS } from './common-keys.js';
import type { Orbiting } from './orbit-gestures.js';

/** For each press of a key: radians of orbit, and the factor of zoom. */
const [TURN, ZOOM] = [0.08, 1.1];

export function zoomActions(camera: Pick<Orbiting, 'zoom'>): Action[] {
  const shared = { group: 'View', repeats: true };
  return [
    { ...shared, label: 'Zoom in', keys: COMMON_KEYS.zoomIn, pad: ['RT'], run: () => camera.zoom(1 / ZOOM) },
    { ...shared, label: 'Zoom out', keys: COMMON_KEYS.zoomOut, pad: ['LT'], run: () => camera.zoom(ZOOM) },
  ];
}

export function orbitActions(camera: Orbiting): Action[] {
  const moves: readonly (readonly [label: string, key: string, run: () => void])[] = [
    ['Orbit left', 'ArrowLeft', () => camera.drag(TURN, 0)],
    ['Orbit right', 'ArrowRight', () => camera.drag(-TURN, 0)],
    ['Orbit up', 'ArrowUp', () => camera.drag(0, TURN)],
    ['Orbit down', 'ArrowDown', () => camera.drag(0, -TURN)],
  ];
  const turns = moves.map(([label, key, run]) => ({ label, group: 'View', keys: [key], repeats: true, run }));
  return [...turns, ...zoomActions(camera)];
}
