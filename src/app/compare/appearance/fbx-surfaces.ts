/** Adds normals and materials to the triangles of an FBX. */
import { getChildren, resolveConnections } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import { extractGeometry } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import { extractMaterial } from '@babylonjs/loaders/FBX/interpreter/materials.js';
import { extractPropertyTemplates } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { getPropertyValue } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { parseFbx } from '../../../models/fbx.js';
import { displayed, PLAIN } from './appearance.js';
import type { Material, Rgba, SurfaceReader } from './appearance.js';
import type { TextureImages } from './texture-images.js';

export async function fbxSurfaces(bytes: Uint8Array, images: TextureImages): Promise<SurfaceReader> {
  const file = parseFbx(bytes);
  const [graph, templates] = [resolveConnections(file), extractPropertyTemplates(file)];
  const ofKind = (kind: string) => [...graph.objects].filter(([, { name }]) => name === kind);
  const [models, textureCount] = [ofKind('Model'), ofKind('Texture').length];

  const paints = new Map<number, { material: Material; color: Rgba }>();
  for (const [id, node] of ofKind('Material')) {
    const { properties, textures } = extractMaterial(node, id, graph, templates);
    const texture = textures.find(({ propertyName }) => /diffuse|base_?color/i.test(propertyName));
    const path = texture?.relativeFileName || texture?.fileName || `texture ${texture?.id}`;
    const embedded = texture?.embeddedData?.length ? () => new Blob([texture.embeddedData!.slice()]) : undefined;
    const image = texture && (await images.get(path, textureCount, embedded));
    const [r, g, b] = (image ? [1, 1, 1] : (properties.diffuseColor ?? [0.6, 0.6, 0.6])).map(displayed);
    paints.set(id, { material: image ? { ...PLAIN, maps: { color: { image } } } : PLAIN, color: [r, g, b, 1] });
  }

  return ({ index }, { geometry }, part) => {
    const [model] = models[index];
    const meshes = getChildren(graph, model, 'Geometry').filter(({ node }) => getPropertyValue(node, 2) === 'Mesh');
    const data = extractGeometry(meshes[part].node, meshes[part].id);
    const points = data.controlPointIndices!;
    // Babylon gives a vertex for each corner of a polygon. Their places are ours, which have the skin and blend shapes.
    const positions = Float32Array.from(
      data.positions,
      (_, i) => geometry.positions[3 * points[Math.floor(i / 3)] + (i % 3)],
    );
    const vertices = {
      positions,
      normals: new Float32Array(data.normals ?? new Float32Array(positions.length)),
      ...(data.uvs && { uvs: Float32Array.from(data.uvs, (value, i) => (i % 2 ? 1 - value : value)) }),
    };
    const slotOf = (corner: number): number => data.materialIndices?.[Math.floor(corner / 3)] ?? 0;
    const slots = getChildren(graph, model, 'Material');
    return Array.from(new Set(data.materialIndices ?? [0]), (slot) => {
      const { material = PLAIN, color } = paints.get(slots.at(slot)?.id ?? NaN) ?? {};
      const indices = data.indices.filter((_, corner) => slotOf(corner) === slot);
      return { surface: { mesh: { ...vertices, indices }, material }, color };
    });
  };
}
