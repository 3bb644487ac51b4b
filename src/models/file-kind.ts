/** What a file really is, told from its first bytes. */
import { decodeUnicode } from '../core/files/encoding.js';

export interface FileKind {
  /** Completes "this is ...". */
  readonly description: string;
  /** Only for a format that can be read. */
  readonly extension?: string;
}

/** In bytes: room for the comments that open a text file. */
const HEAD_BYTES = 64 * 1024;

export const BINARY_FBX_MAGIC = 'Kaydara FBX Binary';

/** A byte that is not text has become U+FFFD. */
const SIGNATURES: readonly (readonly [pattern: RegExp, description: string, extension?: string])[] = [
  [new RegExp(`^${BINARY_FBX_MAGIC}`), 'a binary FBX file', '.fbx'],
  [/^glTF/, 'a GLB file', '.glb'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer (run "git lfs pull" to get the model)'],
  [/^PK\p{Cc}{2}/u, 'a ZIP archive'],
  [/^\p{Cc}\ufffd/u, 'a gzip archive'],
  [/^Rar!/, 'a RAR archive'],
  [/^7z\ufffd{2}/, 'a 7-Zip archive'],
  [/^\ufffdPNG/, 'a PNG image'],
  [/^\ufffd{4}/, 'a JPEG image'],
  [/^GIF8/, 'a GIF image'],
  [/^%PDF/, 'a PDF document'],
  [/^(RIFF.{4}WAVE|OggS|fLaC|ID3)/s, 'an audio file'],
  [/^BLENDER/, 'a Blender project'],
  [/^(PXR-USDC|#usda)/, 'a USD file'],
  [/^ply\s/, 'a PLY file'],
  [/^\s*solid\b.{0,200}\s{1,200}facet\s/, 'an STL file'],
  [/^\s*<.*<COLLADA/s, 'a COLLADA file'],
  [/^\s*<(!doctype html|html)/i, 'a web page'],
  [/^\s*<[?\w]/, 'an XML file'],
  [/^\s*\{.*"(asset|accessors|bufferViews|buffers|meshes|nodes|scenes)"\s*:/s, 'a glTF file', '.gltf'],
  [/^\s*[[{]/, 'a JSON file'],
  [/^[ \t]*(; *FBX \d|FBXHeaderExtension:)/m, 'an ASCII FBX file', '.fbx'],
  [/^[ \t]*v[ \t]+[-+.\d]/m, 'an OBJ file', '.obj'],
  [/^[ \t]*newmtl\s/m, 'an MTL material library'],
];

export function identify(bytes: Uint8Array): FileKind | undefined {
  const text = decodeUnicode(bytes.subarray(0, HEAD_BYTES));
  const match = SIGNATURES.find(([pattern]) => pattern.test(text));
  return match && { description: match[1], extension: match[2] };
}
