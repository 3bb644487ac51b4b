import { buildTrack } from '../../track/build-track.js';
import { gateAt } from '../../track/checkpoints.js';
import { trackToGlb } from '../../track/export/track-glb.js';
import type { TrackFile } from '../../track/track-file.js';
import { gateRings } from '../render/track-gates.js';

/** The track as a GLB, with its gates where the page draws them. */
export async function glbOf(file: TrackFile): Promise<Uint8Array<ArrayBuffer>> {
  const track = buildTrack(file);
  return trackToGlb(track, gateRings({ ...track, checkpoints: [gateAt(track.route, 0), ...track.checkpoints] }));
}
