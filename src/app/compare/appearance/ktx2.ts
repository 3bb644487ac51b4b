/** The images of `KHR_texture_basisu`, by the Basis Universal transcoder that comes with Babylon. */
import scriptUrl from '@babylonjs/core/assets/Basis/basis_transcoder.js?url';
import wasmUrl from '@babylonjs/core/assets/Basis/basis_transcoder.wasm?url';

/** The transcoder's number for four bytes a pixel. */
const RGBA32 = 13;
/** In pixels. GPUs take no longer side. */
const MAX_STORED_SIDE = 16_384;

interface Ktx2File {
  getWidth(): number;
  getHeight(): number;
  getLevels(): number;
  startTranscoding(): number;
  transcodeImage(
    out: Uint8Array,
    level: number,
    layer: 0,
    face: 0,
    format: number,
    alpha: 0,
    red: -1,
    green: -1,
  ): number;
  close(): void;
  delete(): void;
}

interface Basis {
  readonly KTX2File: new (bytes: Uint8Array) => Ktx2File;
  initializeBasis(): void;
}

let loading: Promise<Basis> | null = null;

async function loadBasis(): Promise<Basis> {
  // The script is no module, and leaves its one function in the global scope.
  await import(/* @vite-ignore */ scriptUrl);
  const create = Reflect.get(globalThis, 'BASIS') as (options: { locateFile: () => string }) => Promise<Basis>;
  const basis = await create({ locateFile: () => wasmUrl });
  basis.initializeBasis();
  return basis;
}

/** The smallest of its mipmaps that is at least `side` pixels long. */
export async function decodeKtx2(blob: Blob, side: number): Promise<ImageData> {
  const { KTX2File } = await (loading ??= loadBasis());
  const file = new KTX2File(new Uint8Array(await blob.arrayBuffer()));
  try {
    const longest = Math.max(file.getWidth(), file.getHeight());
    if (longest > MAX_STORED_SIDE || !file.startTranscoding()) throw new Error('it is no Basis Universal image');
    const level = Math.max(0, Math.min(file.getLevels() - 1, Math.floor(Math.log2(longest / side))));
    const image = new ImageData(Math.max(1, file.getWidth() >> level), Math.max(1, file.getHeight() >> level));
    if (!file.transcodeImage(new Uint8Array(image.data.buffer), level, 0, 0, RGBA32, 0, -1, -1))
      throw new Error('it is damaged');
    return image;
  } finally {
    file.close();
    file.delete();
  }
}
