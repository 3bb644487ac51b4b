/** How much the picture may cost, and a governor that picks the level from measured frame times. */

export const QUALITIES = ['minimal', 'low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITIES)[number];

export interface QualitySettings {
  /** The most pixels drawn in a frame; the browser stretches them over the canvas. */
  readonly maxPixels: number;
  /** Texels along a side of the sun's shadow map, or 0 for contact shadows alone. */
  readonly shadowSize: number;
  readonly bloom: boolean;
}

export const QUALITY_SETTINGS: Readonly<Record<Quality, QualitySettings>> = {
  minimal: { maxPixels: 960 * 540, shadowSize: 0, bloom: false },
  low: { maxPixels: 1280 * 720, shadowSize: 0, bloom: false },
  medium: { maxPixels: 1920 * 1080, shadowSize: 1024, bloom: false },
  high: { maxPixels: 2880 * 1620, shadowSize: 2048, bloom: true },
};

/** Frames are judged in batches that last this many seconds and hold at least `BATCH_FRAMES`. */
const BATCH_SECONDS = 1;
/** Enough that the median ignores a stall from compiling a shader or building a track. */
const BATCH_FRAMES = 9;
/** In seconds: under 42 frames a second, steering feels heavy. */
const SLOW_FRAME = 1 / 42;
/** In seconds: a 60 Hz display is being kept up with. */
const FAST_FRAME = 1 / 57;
/** Fast batches in a row before a higher level is tried. */
const PATIENCE = 5;
/** Each failure at a level multiplies the wait before its next try, so that the picture does not hunt. */
const BACK_OFF = 6;

export class QualityGovernor {
  #level: number;
  #batch: number[] = [];
  #batchSeconds = 0;
  #fastBatches = 0;
  readonly #patience = QUALITIES.map(() => PATIENCE);

  constructor(start: Quality) {
    this.#level = QUALITIES.indexOf(start);
  }

  get quality(): Quality {
    return QUALITIES[this.#level];
  }

  /** Takes the time between two frames. */
  record(frameSeconds: number): void {
    if (!(frameSeconds > 0 && Number.isFinite(frameSeconds))) return;
    this.#batch.push(frameSeconds);
    this.#batchSeconds += frameSeconds;
    if (this.#batchSeconds < BATCH_SECONDS || this.#batch.length < BATCH_FRAMES) return;
    this.#judge(this.#batch.toSorted((a, b) => a - b)[this.#batch.length >> 1]);
    this.#batch = [];
    this.#batchSeconds = 0;
  }

  #judge(median: number): void {
    this.#fastBatches = median < FAST_FRAME ? this.#fastBatches + 1 : 0;
    if (median > SLOW_FRAME && this.#level > 0) {
      this.#patience[this.#level--] *= BACK_OFF;
    } else if (this.#level + 1 < QUALITIES.length && this.#fastBatches >= this.#patience[this.#level + 1]) {
      this.#level++;
      this.#fastBatches = 0;
    }
  }
}
