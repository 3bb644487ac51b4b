import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import HavokPhysics from '@babylonjs/havok';
import wasm from '@babylonjs/havok/lib/esm/HavokPhysics.wasm?url';

const havok = HavokPhysics({ locateFile: () => wasm });

export async function createHavokPlugin(): Promise<HavokPlugin> {
  return new HavokPlugin(true, await havok);
}
