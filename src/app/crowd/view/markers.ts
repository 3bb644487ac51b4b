/** Circles that fade: an order's goal, a blow or an area effect. */
import type { Annotations, MarkColor } from './annotations.js';
import type { GroundPoint } from './strategy-camera.js';

export interface Disc extends GroundPoint {
  readonly radius: number;
  readonly color: MarkColor;
}

const FADE_SECONDS = 0.7;
const BLAST_OPACITY = 0.7;

export class Markers {
  /** The last area effect. It can stay, to show which circles it touched. */
  blast: Disc | null = null;
  #fading: (Disc & { age: number })[] = [];

  add({ x, y }: GroundPoint, radius: number, color: MarkColor): void {
    this.#fading.push({ x, y, radius, color, age: 0 });
    if (color === 'effect') this.blast = { x, y, radius, color };
  }

  draw(notes: Annotations, seconds: number, withBlast: boolean): void {
    if (withBlast && this.blast) notes.disc(this.blast, this.blast.radius, 'effect', BLAST_OPACITY);
    for (const marker of this.#fading) {
      notes.disc(marker, marker.radius, marker.color, 1 - marker.age / FADE_SECONDS);
      marker.age += seconds;
    }
    this.#fading = this.#fading.filter(({ age }) => age < FADE_SECONDS);
  }
}
