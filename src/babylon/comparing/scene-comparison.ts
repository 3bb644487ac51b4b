import type { PhysicsEngine } from '@babylonjs/core/Physics/v2/physicsEngine.js';
import { compareScene } from '../../compare/scene/comparison.js';
import type { ComparisonReport } from '../../compare/scene/report.js';
import { createWorld } from '../../physics/create-world.js';
import type { World } from '../../physics/world.js';
import { SkyrollPlugin } from '../plugin/skyroll-plugin.js';
import type { CompareSolversOptions } from './compare-options.js';
import { copyHavokScene, havokInternals } from './havok-scene.js';
import { worldScene } from './world-scene.js';

/** In milliseconds: the longest that the comparison works before it lets the scene draw a frame. */
const SLICE = 8;

export async function compareEngine(engine: PhysicsEngine, options: CompareSolversOptions): Promise<ComparisonReport> {
  const plugin = engine.getPhysicsPlugin();
  const internals = plugin instanceof SkyrollPlugin ? null : havokInternals(plugin);
  const copy: World = await createWorld();
  try {
    if (internals) copyHavokScene(engine, internals, copy);
    const scene = worldScene(plugin instanceof SkyrollPlugin ? plugin.world : copy);
    const led = engine
      .getBodies()
      .filter((body) => !body.disablePreStep)
      .map(({ transformNode }) => `"${transformNode.name}"`);
    const warnings =
      led.length > 0 ? [`What moves these nodes was not copied, so they go on as they were: ${led.join(', ')}`] : [];
    let pausedAt = performance.now();
    const onProgress = async (share: number): Promise<void> => {
      await options.onProgress?.(share);
      if (performance.now() - pausedAt < SLICE) return;
      await new Promise((resume) => setTimeout(resume));
      pausedAt = performance.now();
    };
    const havok = options.havok ?? internals?._hknp;
    return await compareScene({ ...scene, warnings }, { ...options, havok, onProgress, now: () => performance.now() });
  } finally {
    copy.dispose();
  }
}
