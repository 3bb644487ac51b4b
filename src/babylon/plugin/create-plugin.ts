import type { PhysicsPlugin, PhysicsPluginOptions } from './plugin-contract.js';

/**
 * A plugin for `scene.enablePhysics`, in the place of a `HavokPlugin`. It and the solver are loaded by the call, so that
 * an app that takes only the board from this entry downloads neither.
 */
export async function createPhysicsPlugin(options: PhysicsPluginOptions = {}): Promise<PhysicsPlugin> {
  const { loadPlugin } = await import('./load-plugin.js');
  return loadPlugin(options);
}
