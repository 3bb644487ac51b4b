import type { Track } from '../../track/track.js';
import type { Shading } from '../render/shading.js';

/** For a track with art of its own: what draws it in place of its surfaces and its static props. */
export const SCENERY = new WeakMap<Track, (shading: Shading) => { dispose(): void }>();
