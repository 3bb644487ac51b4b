import { checkBoolean, checkChoice, checkKeys, checkRange, checkWholeNumber } from '../../core/checks.js';
import { createWorld } from '../../physics/create-world.js';
import type { PhysicsPlugin, PhysicsPluginOptions, PluginSolver } from './plugin-contract.js';
import { PLUGIN_SOLVERS, SkyrollPlugin } from './skyroll-plugin.js';
import type { LoadedSolver } from './skyroll-plugin.js';

/** In seconds. Babylon gives no frame more than the longest, and a longer one is milliseconds given by mistake. */
const [SHORTEST_STEP, DEFAULT_STEP, LONGEST_STEP] = [1e-4, 1 / 60, 0.1];

export async function loadPlugin(options: PhysicsPluginOptions): Promise<PhysicsPlugin> {
  checkKeys('a physics plugin', options, [
    'solver',
    'fixedStep',
    'useDeltaForWorldStep',
    'maxQueryCollectorHits',
    'havok',
    'outlines',
  ]);
  const { fixedStep = false, useDeltaForWorldStep = true, maxQueryCollectorHits = 1, havok } = options;
  const outlines = checkBoolean('outlines', options.outlines ?? false);
  checkWholeNumber('maxQueryCollectorHits', maxQueryCollectorHits, 1, Number.MAX_SAFE_INTEGER);
  const settings = {
    fixedStep:
      fixedStep === false
        ? null
        : checkRange('fixedStep', fixedStep === true ? DEFAULT_STEP : fixedStep, SHORTEST_STEP, LONGEST_STEP),
    useDeltaForWorldStep: checkBoolean('useDeltaForWorldStep', useDeltaForWorldStep),
    load: async (solver: PluginSolver): Promise<LoadedSolver> => {
      if (solver !== 'both') return { world: await createWorld({ solver, havok }), twin: null };
      const twin = await (await import('./twin.js')).Twin.create({ havok }, outlines);
      return { world: twin.world, twin };
    },
  };
  const loaded = await settings.load(checkChoice('solver', options.solver ?? 'custom', PLUGIN_SOLVERS));
  const plugin = new SkyrollPlugin(loaded, settings);
  plugin.setMaxQueryCollectorHits(maxQueryCollectorHits);
  return plugin;
}
