/** Any number of figures, with one draw call for each kind. */
import { METRES_PER_UNIT, toScene } from '../../../crowd/metres.js';
import { toMesh } from '../../render/geometry.js';
import { Instances } from '../../render/instances.js';
import type { Rgb } from '../../render/palette.js';
import type { Shading } from '../../render/shading.js';
import { solidMaterial } from '../../render/solid-material.js';
import { buildFigure } from './figures.js';
import type { Figure } from './figures.js';

/** In game units. `heading` is in radians, anticlockwise from east. */
export interface Stance {
  readonly x: number;
  readonly y: number;
  readonly height: number;
  readonly heading: number;
  readonly halfLength: number;
  readonly halfWidth: number;
  /** From foot to top. Without it the figure keeps its proportions. */
  readonly stature?: number;
}

interface Batch {
  readonly instances: Instances;
  /** The model's own height. */
  readonly top: number;
}

/** `add` every figure and then `flush`. They stay until the next flush. */
export class FigureBatches {
  readonly #batches = new Map<Figure, Batch>();

  constructor(private readonly shading: Shading) {}

  add(figure: Figure, { x, y, height, heading, halfLength, halfWidth, stature }: Stance, color: Rgb): void {
    const [length, width] = [halfLength * METRES_PER_UNIT, halfWidth * METRES_PER_UNIT];
    const { instances, top } = this.#batches.get(figure) ?? this.#create(figure);
    const rotation = [0, Math.sin(heading / 2), 0, Math.cos(heading / 2)] as const;
    const upward = stature === undefined ? Math.min(length, width) : (stature * METRES_PER_UNIT) / top;
    instances.add(toScene(x, y, height), rotation, [length, upward, width], color);
  }

  flush(): void {
    for (const batch of this.#batches.values()) batch.instances.flush();
  }

  dispose(): void {
    for (const batch of this.#batches.values()) batch.instances.dispose();
    this.#batches.clear();
  }

  #create(figure: Figure): Batch {
    const model = buildFigure(figure);
    const instances = new Instances(toMesh(figure, model, solidMaterial(this.shading, figure)));
    this.shading.castShadow(instances.mesh);
    const batch = { instances, top: Math.max(...model.positions.filter((_, i) => i % 3 === 1)) };
    this.#batches.set(figure, batch);
    return batch;
  }
}
