/** The track for what another scene has handed over. The code for each kind is fetched only when it is needed. */
import type { Track } from '../../track/track.js';
import { receiveModel } from './hand-over.js';
import { SCENERY } from './scenery.js';

export async function handedTrack(): Promise<Track> {
  const handed = await receiveModel();
  if (handed.role !== 'map') return (await import('../../track/model/model-track.js')).buildModelTrack(handed);
  const [{ mapTrack }, { drawMap }] = await Promise.all([
    import('../../crowd/solids.js'),
    import('../crowd/view/map-scenery.js'),
  ]);
  const track = mapTrack(handed.name, handed.map);
  SCENERY.set(track, (shading) => drawMap(shading, handed.map));
  return track;
}
