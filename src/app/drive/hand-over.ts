/** Takes a model or a crowd's map to the driving scene. A change of scene loads the page anew, so it goes by IndexedDB. */
import type { ColliderSet } from '../../colliders/collider.js';
import type { MapState } from '../../crowd/map-state.js';
import { InputError } from '../../core/input-error.js';
import { packModel } from '../../track/model/track-model.js';
import type { ModelRole, TrackModel } from '../../track/model/track-model.js';
import { MODEL_TRACK } from '../../track/model/track-name.js';
import { storedHandOver, storeHandOver } from '../drafts/hand-over-store.js';
import { messageOf } from '../shell/notices.js';

export type { ModelRole } from '../../track/model/track-model.js';

type Handed = TrackModel | { readonly role: 'map'; readonly name: string; readonly map: MapState };

/**
 * Stores the model and goes to the driving scene, with the present choice of solver. If the model does not suit the
 * role, or cannot be stored, it rejects with a message fit to show, and the page stays.
 */
export async function sendToDrive(role: ModelRole, name: string, set: ColliderSet): Promise<void> {
  await handOver(packModel(role, name, set));
}

export async function handOver(model: Handed, vehicle?: 'ball' | 'board'): Promise<void> {
  try {
    await storeHandOver(model);
  } catch (error) {
    const cure = 'Allow this site to store data, or free some space.';
    throw new Error(
      `${model.name}: the browser could not store it for the driving scene (${messageOf(error)}). ${cure}`,
      {
        cause: error,
      },
    );
  }
  const solver = new URLSearchParams(location.search).get('solver');
  const address = { scene: 'drive', track: MODEL_TRACK, ...(solver && { solver }), ...(vehicle && { vehicle }) };
  location.assign(`?${new URLSearchParams(address).toString()}`);
}

/** The model that was last sent. It stays stored, so that a reload finds it again. */
export async function receiveModel(): Promise<Handed> {
  const model = await storedHandOver<Handed>();
  if (!model) throw new InputError('none has been sent from the collider workshop in this browser');
  return model;
}
