import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

let loading: Promise<unknown> | null = null;

/** In Node the decoder reads its WebAssembly from beside itself. Elsewhere a bundler has moved that, and says where. */
export function loadDracoDecoder(): Promise<unknown> {
  const inNode = typeof process !== 'undefined' && typeof process.getBuiltinModule === 'function';
  const locateFile = (): string => new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url).href;
  loading ??= createDecoder(inNode ? {} : { locateFile }).catch((error: unknown) => {
    loading = null;
    throw error;
  });
  return loading;
}
