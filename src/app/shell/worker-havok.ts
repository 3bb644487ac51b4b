import type { HavokPhysicsWithBindings } from '@babylonjs/havok';
import wasmUrl from '@babylonjs/havok/lib/esm/HavokPhysics.wasm?url';

/** A worker's own copy of Havok: the page's cannot be shared. */
export async function loadWorkerHavok(): Promise<HavokPhysicsWithBindings> {
  const [response, { default: instantiate }] = await Promise.all([
    fetch(wasmUrl),
    import('@babylonjs/havok'),
    import('../../physics/havok/havok-solver.js'),
  ]);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return instantiate({ wasmBinary: await response.arrayBuffer() });
}
