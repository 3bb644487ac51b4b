import type { HavokPhysicsWithBindings } from '@babylonjs/havok';
import wasmUrl from '@babylonjs/havok/lib/esm/HavokPhysics.wasm?url';
import { messageOf } from './notices.js';
import type { Notices } from './notices.js';
import { STALL_TIME } from './time-limits.js';

/** In bytes. A server that compresses states the compressed length or none, so then progress is measured against this. */
const USUAL_WASM_SIZE = 2_100_000;

async function download(url: string, onProgress: (share: number) => void): Promise<ArrayBuffer> {
  const abort = new AbortController();
  const watch = (): number => window.setTimeout(() => abort.abort(new Error('the download stalled')), STALL_TIME);
  let watchdog = watch();
  try {
    const response = await fetch(url, { signal: abort.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const stated = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
    let received = 0;
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        clearTimeout(watchdog);
        watchdog = watch();
        received += chunk.length;
        onProgress(Math.min(1, received / (stated || USUAL_WASM_SIZE)));
        output.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(meter)).arrayBuffer();
  } finally {
    clearTimeout(watchdog);
  }
}

/** Loads Havok with a progress bar. If that fails it says so and gives `null`; it never rejects. */
export async function loadHavok(notices: Notices): Promise<HavokPhysicsWithBindings | null> {
  const progress = notices.progress('Loading Havok');
  try {
    const [wasmBinary, { default: instantiate }] = await Promise.all([
      download(wasmUrl, (share) => progress.set(share)),
      import('@babylonjs/havok'),
      // Fetched now, so that making a Havok world later waits for nothing and cannot fail on the network.
      import('../../physics/havok/havok-solver.js'),
    ]);
    if (!WebAssembly.validate(wasmBinary)) throw new Error('its file is damaged, or this browser cannot run it');
    return await instantiate({ wasmBinary });
  } catch (error) {
    notices.warn(`Havok failed to load (${messageOf(error)}). Our solver still works. Reload the page to try again.`);
    return null;
  } finally {
    progress.close();
  }
}
