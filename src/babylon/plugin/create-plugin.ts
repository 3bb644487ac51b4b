import { checkBoolean, checkChoice, checkKeys, checkRange, checkWholeNumber } from '../../core/checks.js';
import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName, World } from '../../physics/world.js';
import type { PhysicsPlugin, PhysicsPluginOptions } from './plugin-contract.js';
import { SkyrollPlugin } from './skyroll-plugin.js';

/** In seconds. Babylon gives no frame more than the longest, and a longer one is milliseconds given by mistake. */
const [SHORTEST_STEP, DEFAULT_STEP, LONGEST_STEP] = [1e-4, 1 / 60, 0.1];

/** A plugin for `scene.enablePhysics`, in the place of a `HavokPlugin`. */
export async function createPhysicsPlugin(options: PhysicsPluginOptions = {}): Promise<PhysicsPlugin> {
  checkKeys('a physics plugin', options, [
    'solver',
    'fixedStep',
    'useDeltaForWorldStep',
    'maxQueryCollectorHits',
    'havok',
  ]);
  const { fixedStep = false, useDeltaForWorldStep = true, maxQueryCollectorHits = 1, havok } = options;
  checkWholeNumber('maxQueryCollectorHits', maxQueryCollectorHits, 1, Number.MAX_SAFE_INTEGER);
  const settings = {
    fixedStep:
      fixedStep === false
        ? null
        : checkRange('fixedStep', fixedStep === true ? DEFAULT_STEP : fixedStep, SHORTEST_STEP, LONGEST_STEP),
    useDeltaForWorldStep: checkBoolean('useDeltaForWorldStep', useDeltaForWorldStep),
    createWorld: (solver: SolverName): Promise<World> =>
      createWorld(solver === 'havok' ? { solver, havok } : { solver }),
  };
  const world = await settings.createWorld(checkChoice('solver', options.solver ?? 'custom', SOLVERS));
  const plugin = new SkyrollPlugin(world, settings);
  plugin.setMaxQueryCollectorHits(maxQueryCollectorHits);
  return plugin;
}
