import type { TextureImage } from './appearance.js';

/** In pixels: the longest side that is kept of one image, and what all of a file's images share. */
const [MAX_SIDE, MAX_PIXELS] = [2048, 32 * 1024 * 1024];

export type FileFinder = (path: string) => Blob | undefined;

/** Decodes a file's images with the browser's own decoders, and KTX2 with Basis Universal's. One that is missing or unreadable is only noted. */
export class TextureImages {
  readonly lacking = new Set<string>();
  private readonly decoded = new Map<string, Promise<TextureImage | undefined>>();

  constructor(readonly find: FileFinder) {}

  /** `count` is how many images the file has. `load` is called once for each `name`. */
  get(
    name: string,
    count: number,
    load: () => Blob | undefined | Promise<Blob | undefined> = () => this.find(name),
  ): Promise<TextureImage | undefined> {
    const side = Math.min(MAX_SIDE, Math.sqrt(MAX_PIXELS / count));
    const image =
      this.decoded.get(name) ??
      (async () => decode((await load())!, side))().catch(() => void this.lacking.add(name.slice(0, 60)));
    this.decoded.set(name, image);
    return image;
  }
}

async function decode(blob: Blob, side: number): Promise<TextureImage> {
  const isKtx2 = (await blob.slice(1, 7).text()) === 'KTX 20';
  const source = isKtx2 ? await (await import('./ktx2.js')).decodeKtx2(blob, side) : blob;
  const bitmap = await createImageBitmap(source, { colorSpaceConversion: 'none' });
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.ceil(length * scale));
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return { width, height, pixels: canvas.getImageData(0, 0, width, height).data };
}
