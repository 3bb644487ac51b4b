/** A tile of cumulus seen from above, with its lighting baked in so that the sky needs few texture reads. */
import { Random } from '../../core/math/random.js';
import { clamp } from '../../core/math/scalar.js';

/** Texels along a side. A power of two, so that a mask wraps the tile. */
export const CLOUD_MAP_SIZE = 512;
const MASK = CLOUD_MAP_SIZE - 1;
/** Each layer heaps smaller puffs on the last: their radius in texels. */
const PUFF_RADII = [64, 30, 14, 7];
/** How many times over a layer's puffs would cover the tile. */
const COVER = 2.6;
/** How fast a shadow's top falls, in texels of height for each texel along. */
const SUN_SLOPE = 0.3;

/** RGBA. Red is height and green is sunlight, which comes from -x. */
export function cloudMap(): Uint8Array {
  const random = new Random(7);
  const heights = new Float32Array(CLOUD_MAP_SIZE * CLOUD_MAP_SIZE);
  for (const radius of PUFF_RADII) {
    const layer = puffs(random, radius);
    for (let i = 0; i < heights.length; i++) heights[i] += layer[i];
  }
  const top = heights.reduce((a, b) => Math.max(a, b));
  const texels = new Uint8Array(4 * heights.length);
  for (let row = 0; row < heights.length; row += CLOUD_MAP_SIZE) {
    let [shade, light] = [0, 0];
    // Twice along each row, so that shadows carry over the tile's edge.
    for (let x = 0; x < 2 * CLOUD_MAP_SIZE; x++) {
      const at = row + (x & MASK);
      const slope = (heights[row + ((x + 1) & MASK)] - heights[row + ((x - 1) & MASK)]) / 2;
      shade = Math.max(shade - SUN_SLOPE, heights[at]);
      const direct = clamp(0.62 + 0.36 * slope, 0, 1) / (1 + 0.09 * (shade - heights[at]));
      // Light scatters on through a cloud, which softens each edge.
      light += 0.55 * (direct - light);
      texels[4 * at] = (255 * heights[at]) / top;
      texels[4 * at + 1] = 255 * light;
    }
  }
  return texels;
}

function puffs(random: Random, typicalRadius: number): Float32Array {
  const layer = new Float32Array(CLOUD_MAP_SIZE * CLOUD_MAP_SIZE);
  const count = (COVER * layer.length) / (Math.PI * typicalRadius * typicalRadius);
  for (let puff = 0; puff < count; puff++) {
    const radius = Math.round(typicalRadius * (0.6 + 0.7 * random.next()));
    const [cx, cy] = [Math.floor(random.next() * CLOUD_MAP_SIZE), Math.floor(random.next() * CLOUD_MAP_SIZE)];
    for (let y = -radius; y <= radius; y++) {
      for (let x = -radius; x <= radius; x++) {
        const at = ((cy + y) & MASK) * CLOUD_MAP_SIZE + ((cx + x) & MASK);
        layer[at] = Math.max(layer[at], (0.55 * (radius * radius - x * x - y * y)) / radius);
      }
    }
  }
  return layer;
}
