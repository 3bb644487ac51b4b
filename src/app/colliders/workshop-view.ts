/** Draws the floor, the model in its colliders, its faulty copy, and whatever is on the test bench. */
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { SOLVER_COLORS } from '../render/palette.js';
import type { Rgb } from '../render/palette.js';
import { BLEND_ORDER } from '../render/shading.js';
import { ShapeMeshes } from '../render/shape-meshes.js';
import type { Stage } from '../render/stage.js';
import { gridPitch, HALF_SIZE } from './layout.js';
import type { Layout } from './layout.js';
import type { Outcome } from './outcome.js';
import { SurfaceLayer } from './surface-layer.js';
import type { Surface } from './surfaces.js';
import type { DropTest } from './drop-test.js';
import { clayMaterial, floorMaterial, shellMaterials } from './workshop-materials.js';

const WHITE: Rgb = [1, 1, 1];
const FLOOR_COLOR: Rgb = [0.1, 0.095, 0.21];
/** In the view's metres: how far the floor reaches, and how far below the model it lies so that the two do not flicker. */
const [FLOOR_RADIUS, FLOOR_GAP] = [14 * HALF_SIZE, 0.004];
/** How far a dropped model takes its solver's colour. */
const SOLVER_TINT = 0.75;
/** Havok's balls are drawn this much smaller beside ours, so that two in one place do not flicker. */
const TWIN_SHRINK = 0.97;

const FLOOR: Surface = {
  positions: Float32Array.of(-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1),
  normals: new Float32Array(12),
  colors: new Float32Array(16).fill(1),
  uvs: Float32Array.of(-1, -1, 1, -1, 1, 1, -1, 1),
  indices: Uint32Array.of(0, 2, 1, 0, 3, 2),
};

function at(position: Vec3): Pose {
  return { position, rotation: quat.IDENTITY };
}

export class WorkshopView {
  private readonly layers: Readonly<Record<'floor' | 'model' | 'colliders' | 'faulty' | 'gap', SurfaceLayer>>;
  private readonly balls: ShapeMeshes;
  private shown: Outcome | null = null;

  constructor(private readonly stage: Stage) {
    const { shading } = stage;
    this.layers = {
      floor: new SurfaceLayer([floorMaterial(shading)], BLEND_ORDER.glass),
      model: new SurfaceLayer([clayMaterial(shading)]),
      colliders: new SurfaceLayer(shellMaterials(shading, 'collider'), BLEND_ORDER.translucent),
      faulty: new SurfaceLayer(shellMaterials(shading, 'collider'), BLEND_ORDER.translucent),
      gap: new SurfaceLayer(shellMaterials(shading, 'gap'), BLEND_ORDER.decal),
    };
    this.layers.floor.load(FLOOR);
    this.balls = new ShapeMeshes(shading);
  }

  draw(outcome: Outcome, layout: Layout, dropTest: DropTest, selected: number | null): void {
    if (outcome !== this.shown) this.load(outcome);
    const { floor, model, colliders, faulty, gap } = this.layers;
    floor.materials[0].setFloat('cells', FLOOR_RADIUS / (gridPitch(layout) * layout.magnification));
    floor.add(at([0, -layout.extent.half[1] - FLOOR_GAP, 0]), [FLOOR_RADIUS, 1, FLOOR_RADIUS], FLOOR_COLOR);
    const copy = (index: number, pose: Pose, tint: Rgb): void => {
      model.add(pose, layout.stretch, tint);
      for (const shell of index === 0 ? [colliders] : [faulty, gap]) shell.add(pose, layout.stretch, WHITE);
    };
    if (dropTest.setup?.kind !== 'drop') layout.places.forEach((place, index) => copy(index, at(place), WHITE));
    dropTest.worlds.forEach(({ bodies, solver }, rank) => {
      const color = SOLVER_COLORS[solver];
      const dropped = bodies.filter(({ name }) => name === 'model');
      dropped.forEach((body, index) => copy(index, body, vec3.lerp(WHITE, color, SOLVER_TINT)));
      for (const body of bodies) {
        const { shape, name } = body;
        if (name !== 'ball' || shape.type !== 'sphere') continue;
        this.balls.add(rank === 0 ? shape : { ...shape, radius: shape.radius * TWIN_SHRINK }, body, color);
      }
    });
    for (const layer of Object.values(this.layers)) layer.flush(layer === floor ? null : selected);
    this.balls.flush();
  }

  private load(outcome: Outcome): void {
    this.shown = outcome;
    for (const mesh of this.layers.model.load(outcome.surfaces.model)) this.stage.shading.castShadow(mesh);
    for (const name of ['colliders', 'faulty', 'gap'] as const) this.layers[name].load(outcome.surfaces[name]);
  }
}
