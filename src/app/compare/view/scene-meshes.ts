/** Draws the pieces of a scene as thin instances: once for what is fixed, and once for each side for what moves. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { BodyGeometry } from '../../../compare/scene/measures/body-geometry.js';
import * as quat from '../../../core/math/quat.js';
import { smoothstep } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Affine } from '../../../models/affine.js';
import { SOLVERS } from '../../../physics/world.js';
import { rewrite, toMesh } from '../../render/geometry.js';
import { Instances } from '../../render/instances.js';
import { SOLVER_COLORS } from '../../render/palette.js';
import type { Rgb } from '../../render/palette.js';
import { QUALITY_SETTINGS } from '../../render/quality.js';
import { BLEND_ORDER } from '../../render/shading.js';
import type { Stage } from '../../render/stage.js';
import { SunShadows } from '../../render/sun-shadows.js';
import type { Surface } from '../appearance/appearance.js';
import type { Subject } from '../compare-host.js';
import type { Moment } from '../timeline.js';
import { extentOf, sizeOf } from './extent.js';
import type { Extent } from './extent.js';
import { isHologram, onSide } from './layout.js';
import type { Layout } from './layout.js';
import { placed, skinned, transformOf } from './placement.js';
import type { PlacedPiece } from './placement.js';
import { SurfaceMaterials } from './surface-material.js';

/** As shares of a body's radius: the gaps over which its hologram comes into sight. */
const HOLOGRAM_GAPS = [0.01, 0.1] as const;
/** How far the shadow map reaches, as a share of the scene's size. */
const SHADOW_REACH = 0.9;

interface Batch {
  readonly pieces: readonly PlacedPiece[];
  readonly instances: Instances;
  readonly material: ShaderMaterial;
  /** Null for what is fixed. */
  readonly side: number | null;
}

function add(instances: Instances, { linear: m, offset: [x, y, z] }: Affine, color: Rgb, alpha: number): void {
  instances.addData([m[0], m[3], m[6], 0, m[1], m[4], m[7], 0, m[2], m[5], m[8], 0, x, y, z, 1], color, alpha);
}

export class SceneMeshes {
  readonly pieces: readonly PlacedPiece[];
  readonly extent: Extent;
  private readonly materials: SurfaceMaterials;
  private readonly batches: Batch[] = [];
  /** The stage's own map is too coarse for a small scene, and would show each side the other's shadows. */
  private shadows: SunShadows[] = [];
  private layout: Layout = { split: false, solid: 0 };
  private readonly stopWatching: () => void;

  constructor(
    private readonly stage: Stage,
    readonly subject: Subject,
    private readonly geometry: readonly BodyGeometry[],
    sides: number,
  ) {
    this.pieces = subject.pieces.map((piece) => placed(subject.scene, piece));
    this.extent = extentOf(this.pieces);
    this.materials = new SurfaceMaterials(stage.shading, (material) => {
      const view = stage.scene.activeCamera === stage.camera ? 0 : 1;
      material.getEffect().setInt('side', this.layout.split ? view : this.layout.solid);
      this.shadows.at(view)?.bind(material.getEffect());
    });
    const [fixed, moving] = [new Map<object, PlacedPiece[]>(), new Map<object, PlacedPiece[]>()];
    for (const piece of this.pieces) {
      const [groups, key] = [(piece.local ?? piece.skin) ? moving : fixed, piece.skin ? piece : piece.surface];
      if (!groups.get(key)?.push(piece)) groups.set(key, [piece]);
    }
    for (const pieces of fixed.values()) {
      const { instances } = this.addBatch(pieces, null);
      for (const { transform, color: [r, g, b, a] = [1, 1, 1, 1] } of pieces) add(instances, transform, [r, g, b], a);
      instances.flush();
    }
    for (let side = 0; side < sides; side++) {
      onSide(stage.scene, side, () => moving.forEach((pieces) => this.addBatch(pieces, side)));
    }
    const observer = stage.engine.onContextLostObservable.add(() => this.dropShadows());
    this.stopWatching = () => observer.remove();
  }

  draw(moment: Moment, layout: Layout): void {
    this.layout = layout;
    for (const { pieces, instances, material, side } of this.batches) {
      if (side === null) continue;
      const { mesh } = instances;
      const hologram = isHologram(layout, side);
      mesh.material = hologram ? this.materials.hologram : material;
      mesh.alphaIndex = hologram ? BLEND_ORDER.translucent : BLEND_ORDER.glass;
      for (const piece of pieces) {
        const [r, g, b, a] = piece.color!;
        const alpha = hologram
          ? Math.max(0, ...(piece.bones ?? [piece.body]).map((body) => this.parting(moment, body)))
          : a;
        if (!(alpha > 0) && hologram) continue;
        add(instances, transformOf(piece, moment, side), hologram ? SOLVER_COLORS[SOLVERS[side]] : [r, g, b], alpha);
        if (!piece.skin) continue;
        const { positions, normals } = skinned(this.subject.scene, piece, moment, side);
        rewrite(mesh, 'position', positions);
        rewrite(mesh, 'normal', normals);
      }
      instances.flush();
    }
  }

  /** Before each picture. */
  focusShadows(): void {
    const region = this.extent;
    const { split, solid } = this.layout;
    const size = this.stage.lost ? 0 : QUALITY_SETTINGS[this.stage.quality].shadowSize;
    const sides = size === 0 ? [] : split ? [0, 1] : [solid];
    if (this.shadows.length !== sides.length || this.shadows.some((each) => each.size !== size)) {
      this.dropShadows();
      this.shadows = sides.map(() => new SunShadows(this.stage.shading, size));
    }
    sides.forEach((own, view) => {
      const casters = this.batches.filter(
        ({ side, material }) => (side ?? own) === own && !material.needAlphaBlending(),
      );
      const meshes = casters.map(({ instances }) => instances.mesh);
      this.shadows[view].focus(vec3.lerp(region.min, region.max, 0.5), SHADOW_REACH * sizeOf(region), meshes);
    });
  }

  dispose(): void {
    this.stopWatching();
    this.dropShadows();
    for (const { instances } of this.batches) instances.mesh.dispose();
    this.materials.dispose();
  }

  /** From 0 where a body's two copies coincide, to 1. */
  private parting(moment: Moment, body: number): number {
    if (body < 0 || this.subject.scene.bodies[body].options.motion === 'static') return 0;
    const [a, b] = [moment.pose(0, body), moment.pose(1, body)];
    const gap = vec3.distance(a.position, b.position) / this.geometry[body].radius;
    return smoothstep(...HOLOGRAM_GAPS, Math.max(gap, quat.angleBetween(a.rotation, b.rotation)));
  }

  private addBatch(pieces: readonly PlacedPiece[], side: number | null): Batch {
    const [{ surface, skin, body }] = pieces;
    const material = this.materials.get(surface.material);
    const mesh = toMesh(this.subject.scene.bodies[body]?.options.name ?? 'scenery', complete(surface), material);
    if (skin) for (const kind of ['position', 'normal']) mesh.markVerticesDataAsUpdatable(kind);
    mesh.alphaIndex = BLEND_ORDER.glass;
    const batch = { pieces, instances: new Instances(mesh), material, side };
    this.batches.push(batch);
    return batch;
  }

  private dropShadows(): void {
    for (const each of this.shadows.splice(0)) each.dispose();
  }
}

/** With every attribute that the shader reads. */
function complete({ mesh }: Surface): Surface['mesh'] {
  const count = mesh.positions.length / 3;
  return {
    ...mesh,
    uvs: mesh.uvs ?? new Float32Array(2 * count),
    colors: mesh.colors ?? new Float32Array(4 * count).fill(1),
  };
}
