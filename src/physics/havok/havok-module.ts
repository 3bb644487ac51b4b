import HavokPhysics from '@babylonjs/havok';
import type { HavokPhysicsWithBindings } from '@babylonjs/havok';

export type Havok = HavokPhysicsWithBindings;

const WASM = '@babylonjs/havok/lib/esm/HavokPhysics.wasm';

let loading: Promise<Havok> | null = null;

/** The one Havok module that worlds share unless they are given their own. A load that failed is tried again. */
export function loadHavok(): Promise<Havok> {
  loading ??= instantiate().catch((cause: unknown) => {
    loading = null;
    throw new Error(`Havok could not be loaded: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  });
  return loading;
}

/**
 * Havok's loader fetches the wasm from beside its script, an address that bundlers rewrite. Node cannot fetch a file,
 * so there we read it, through `getBuiltinModule` because a bundler would try to follow an import.
 */
async function instantiate(): Promise<Havok> {
  if (typeof process === 'undefined' || typeof process.getBuiltinModule !== 'function') return HavokPhysics();
  const path = process
    .getBuiltinModule('node:module')
    .createRequire(import.meta.url)
    .resolve(WASM);
  const bytes = await process.getBuiltinModule('node:fs/promises').readFile(path);
  return HavokPhysics({ wasmBinary: new Uint8Array(bytes).buffer });
}
