/** Adds normals, and the materials of an MTL file, to the triangles of an OBJ. */
import { decodeUnicode } from '../../../core/files/encoding.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { ModelNode, NodeTree } from '../../../models/node-tree.js';
import { statements } from '../../../models/obj.js';
import { triangulate } from '../../../models/polygons.js';
import { displayed, PLAIN } from './appearance.js';
import type { Material, Rgba, SurfaceReader } from './appearance.js';
import type { TextureImages } from './texture-images.js';

/** The faces of one node that have one material, with a vertex for each corner. */
type Faces = Record<'positions' | 'normals' | 'uvs' | 'corners', number[]>;

function* linesOf(bytes: Uint8Array): Generator<[keyword: string, fields: string[]]> {
  for (const [, statement] of statements(decodeUnicode(bytes))) {
    const [word, ...fields] = statement.replace(/\s#.*/, '').split(/\s+/);
    yield [word.toLowerCase(), fields];
  }
}

async function readLibrary(
  file: Blob,
  images: TextureImages,
): Promise<Map<string, { material: Material; color: Rgba }>> {
  const lines = [...linesOf(new Uint8Array(await file.arrayBuffer()))];
  const textureCount = lines.filter(([keyword]) => keyword === 'map_kd').length;
  const paints = new Map<string, { material: Material; color: Rgba }>();
  let paint = { material: PLAIN, color: [1, 1, 1, 1] as Rgba };
  for (const [keyword, fields] of lines) {
    if (keyword === 'newmtl') paints.set(fields.join(' '), (paint = { material: PLAIN, color: [1, 1, 1, 1] }));
    if (keyword === 'kd' && !paint.material.maps.color) {
      const [r, g = r, b = r] = fields.map((field) => displayed(Number(field) || 0));
      paint.color = [r, g, b, 1];
    }
    if (keyword === 'map_kd') {
      // Options come before the name, which otherwise may hold spaces.
      const image = await images.get((fields[0]?.startsWith('-') ? fields.slice(-1) : fields).join(' '), textureCount);
      if (image) Object.assign(paint, { material: { ...PLAIN, maps: { color: { image } } }, color: [1, 1, 1, 1] });
    }
  }
  return paints;
}

export async function objSurfaces(bytes: Uint8Array, tree: NodeTree, images: TextureImages): Promise<SurfaceReader> {
  // A face belongs to the node that has all its corners.
  const holders = new Map<string, Set<ModelNode>>();
  for (const node of tree.nodes) {
    const positions = node.instances.at(0)?.[0].geometry.positions ?? [];
    for (let at = 0; at < positions.length; at += 3) {
      const key = vec3.read(positions, at).join();
      holders.set(key, (holders.get(key) ?? new Set<ModelNode>()).add(node));
    }
  }

  const lists: Record<string, number[][]> = { v: [], vt: [], vn: [] };
  const groups = new Map<ModelNode | undefined, Map<string, Faces>>();
  let [current, library] = ['', ''];
  for (const [keyword, fields] of linesOf(bytes)) {
    if (Object.hasOwn(lists, keyword)) lists[keyword].push(fields.slice(0, 3).map(Number));
    if (keyword === 'usemtl') current = fields.join(' ');
    if (keyword === 'mtllib') library ||= fields.join(' ');
    if (keyword !== 'f') continue;
    const corners = fields.map((field) => {
      const numbers = field.split('/').map(Number);
      return Object.values(lists).map((list, i) =>
        numbers[i] ? list.at(numbers[i] - Number(numbers[i] > 0)) : undefined,
      );
    });
    const [first, ...others] = corners.map(([position]) => holders.get(position!.join())!);
    const node = [...first].find((each) => others.every((holder) => holder.has(each)));
    const own = groups.get(node) ?? new Map<string, Faces>();
    const faces = own.get(current) ?? { positions: [], normals: [], uvs: [], corners: [] };
    groups.set(node, own.set(current, faces));
    corners.forEach(([position, [u, v = 0] = [0], normal = [0, 0, 0]], i) => {
      const vertex = faces.corners.length;
      faces.corners.push(i === corners.length - 1 ? ~vertex : vertex);
      faces.positions.push(...position!);
      faces.normals.push(...normal);
      faces.uvs.push(u, 1 - v);
    });
  }

  const file = images.find(library);
  if (library && !file) images.lacking.add(library);
  const paints = file && (await readLibrary(file, images));
  return (node) =>
    Array.from(groups.get(node) ?? [], ([name, faces]) => {
      const { material = PLAIN, color } = paints?.get(name) ?? {};
      const { indices } = triangulate(node.name, Float64Array.from(faces.positions), faces.corners);
      const [positions, normals, uvs] = [faces.positions, faces.normals, faces.uvs].map(
        (each) => new Float32Array(each),
      );
      return { surface: { mesh: { positions, normals, uvs, indices }, material }, color };
    });
}
