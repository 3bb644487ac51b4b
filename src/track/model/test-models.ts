import type { Collider, ColliderSet } from '../../colliders/collider.js';
import { box, node } from '../../colliders/samples/solids.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

export function boxes(...parts: [size: Vec3, position: Vec3][]): ColliderSet {
  const colliders = parts.map(([size, position]): Collider => {
    const shape = { type: 'box', halfExtents: vec3.scale(size, 0.5) } as const;
    const labels = { name: 'UBX_Block', mesh: 'Block', meshes: ['Block'], explanation: '' };
    return { ...labels, kind: 'box', source: 'UBX', shape, position, rotation: [0, 0, 0, 1] };
  });
  return { colliders, renderMeshes: [node('Block', ...parts.map((part) => box(...part)))], warnings: [] };
}
