/** Ties each mesh of a file to the body that moves it. */
import type { PhysicsScene } from '../../../compare/scene/physics-scene.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Geometry } from '../../../models/geometry.js';
import { ancestorsOf } from '../../../models/node-tree.js';
import type { ModelNode, NodeTree } from '../../../models/node-tree.js';
import { digest } from '../../render/shape-geometry.js';
import { moveOf, PLAIN } from './appearance.js';
import type { Material, PaintedSurface, Piece, Surface, SurfaceReader, TextureImage } from './appearance.js';

/** For a file whose materials cannot be read. */
export function bareSurfaces(): SurfaceReader {
  const known = new Map<Geometry, PaintedSurface[]>();
  return (_, { geometry }) => {
    if (!known.has(geometry)) {
      const positions = new Float32Array(geometry.positions);
      const mesh = { positions, indices: geometry.indices, normals: new Float32Array(positions.length) };
      known.set(geometry, [{ surface: { mesh, material: PLAIN } }]);
    }
    return known.get(geometry)!;
  };
}

/** Copies that a file stores separately become one surface, so that they are drawn as instances. */
function surfaceSharer(): (surface: Surface) => Surface {
  const imageIds = new Map<TextureImage, number>();
  const idOf = (image: TextureImage): number => imageIds.get(image) ?? imageIds.set(image, imageIds.size).size - 1;
  const materials = new Map<string, Material>();
  const [byContent, known] = [new Map<string, Surface>(), new Map<Surface, Surface>()];
  return (surface) => {
    if (known.has(surface)) return known.get(surface)!;
    const finish = JSON.stringify(surface.material, (key, value: unknown) =>
      key === 'image' ? idOf(value as TextureImage) : value,
    );
    const key = finish + Object.values<ArrayLike<number>>(surface.mesh).map(digest).join();
    if (!materials.has(finish)) materials.set(finish, surface.material);
    if (!byContent.has(key)) byContent.set(key, { mesh: surface.mesh, material: materials.get(finish)! });
    return known.set(surface, byContent.get(key)!).get(surface)!;
  };
}

export function filePieces(tree: NodeTree, scene: PhysicsScene, surfacesOf: SurfaceReader): Piece[] {
  const share = surfaceSharer();
  const nodes = new Map(tree.nodes.map((node) => [node.index, node]));
  const holders = new Map(scene.bodies.map(({ node }, body) => [node, body]));
  const owners = new Map(
    scene.bodies.flatMap(({ meshes = [] }, body) => meshes.map(({ node, instance }) => [`${node} ${instance}`, body])),
  );
  const bodyAbove = (index: number): number => {
    const node = nodes.get(index);
    const holder = node && [node, ...ancestorsOf(node)].find((each) => holders.has(each.index));
    return holder ? holders.get(holder.index)! : -1;
  };

  return tree.nodes.flatMap((node) =>
    node.instances.flatMap((parts, instance) => {
      const ownerOf = ({ index }: ModelNode): number | undefined => owners.get(`${index} ${instance}`);
      const body = ownerOf(node) ?? (node.submesh && ownerOf(node.parent!)) ?? -1;
      // Of a dropped model, only its collision meshes have no body.
      if (body < 0 && scene.offset) return [];
      const move = moveOf(
        scene.bodies[body],
        [node, ...ancestorsOf(node)].map(({ index }) => index),
      );
      return parts.flatMap((part, index) => {
        const transform = { ...part.transform, offset: vec3.add(part.transform.offset, scene.offset ?? vec3.ZERO) };
        return surfacesOf(node, part, index).map(({ surface, color, skin }): Piece => {
          const bones = scene.offset ? undefined : skin?.nodes.map(bodyAbove);
          const piece = { surface: share(surface), color, transform, body, move };
          return bones?.some((bone) => bone >= 0) ? { ...piece, skin, bones } : piece;
        });
      });
    }),
  );
}
