import { InputError } from '../../core/input-error.js';
import * as quat from '../../core/math/quat.js';
import * as affine from '../affine.js';
import type { Affine } from '../affine.js';
import { placer } from '../hierarchy.js';
import { labelOf } from '../node-tree.js';
import { entry } from './schema-parts.js';
import type { Gltf } from './schema.js';

/** A glTF's nodes by their indices. Matrices are kept whole: glTF-Transform would take the shear out of one. */
export class GltfHierarchy {
  private readonly parents = new Map<number, number>();
  private readonly place: (index: number) => { readonly world: Affine; readonly shown: boolean };

  constructor(private readonly gltf: Gltf) {
    const { nodes, scenes, scene } = gltf;
    nodes.forEach(({ children }, parent) => {
      for (const child of children) {
        entry(nodes, child, 'node');
        if ((this.parents.get(child) ?? parent) !== parent) {
          throw new InputError(`the hierarchy has a cycle or a shared node: "${this.labelOf(child)}" has two parents`);
        }
        this.parents.set(child, parent);
      }
    });
    const roots = scenes.length > 0 ? new Set(entry(scenes, scene, 'scene').nodes) : undefined;
    for (const root of roots ?? []) entry(nodes, root, 'node');
    this.place = placer({
      parentOf: (index) => this.parentOf(index),
      nameOf: (index) => this.labelOf(index),
      place: (index, parent) => ({
        world: affine.multiply(parent?.world ?? affine.IDENTITY, this.localOf(index)),
        shown: !roots || roots.has(index) || parent?.shown === true,
      }),
    });
  }

  parentOf(index: number): number | undefined {
    return this.parents.get(index);
  }

  labelOf(index: number): string {
    return labelOf({ name: this.gltf.nodes[index].name, index });
  }

  localOf(index: number): Affine {
    const { matrix, translation, rotation, scale } = entry(this.gltf.nodes, index, 'node');
    return matrix ? affine.fromColumns(matrix) : affine.compose(translation, quat.normalize(rotation), scale);
  }

  worldOf(index: number): Affine {
    return this.place(index).world;
  }

  /** Whether it is in the default scene. */
  isShown(index: number): boolean {
    return this.place(index).shown;
  }

  /** A node and all below it. */
  subtree(index: number): number[] {
    this.place(index);
    // A set's loop also visits what is added on the way.
    const found = new Set([index]);
    for (const each of found) for (const child of this.gltf.nodes[each].children) found.add(child);
    return [...found];
  }
}
