import type { Scene } from '@babylonjs/core/scene.js';
import type { ComparisonReport } from '../../compare/scene/report.js';
import { checkKeys } from '../../core/checks.js';
import { hostPhysics } from '../host-physics.js';
import type { CompareSolversOptions } from './compare-options.js';

/**
 * Copies a scene that is running, on Havok's plugin or ours, into both solvers, and reports how they differ. The scene
 * is only read. The code for all that is loaded on the first call, and the copy is made once it has been.
 */
export async function compareSolvers(scene: Scene, options: CompareSolversOptions = {}): Promise<ComparisonReport> {
  checkKeys('a comparison', options, ['seconds', 'rate', 'onProgress', 'havok']);
  hostPhysics(scene);
  const { compareEngine } = await import('./scene-comparison.js');
  return compareEngine(hostPhysics(scene).engine, options);
}
