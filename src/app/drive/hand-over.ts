/** Takes a model or a crowd's map to the driving scene. A change of scene loads the page anew, so it goes by IndexedDB. */
import type { ColliderSet } from '../../colliders/collider.js';
import type { MapState } from '../../crowd/map-state.js';
import { InputError } from '../../core/input-error.js';
import { packModel } from '../../track/model/track-model.js';
import type { ModelRole, TrackModel } from '../../track/model/track-model.js';
import { MODEL_TRACK } from '../../track/model/track-name.js';
import { messageOf } from '../shell/notices.js';

export type { ModelRole } from '../../track/model/track-model.js';

type Handed = TrackModel | { readonly role: 'map'; readonly name: string; readonly map: MapState };

const [DATABASE, STORE] = ['skyroll-hand-over', 'models'];
/** Names the layout of `Handed`, so that a later one never reads an earlier one's. */
const KEY = 'version-1';

async function withStore<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.addEventListener('upgradeneeded', () => request.result.createObjectStore(STORE));
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error));
  });
  try {
    return await new Promise<T>((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      const request = use(transaction.objectStore(STORE));
      transaction.addEventListener('complete', () => resolve(request.result));
      transaction.addEventListener('abort', () => reject(transaction.error));
    });
  } finally {
    database.close();
  }
}

/**
 * Stores the model and goes to the driving scene, with the present choice of solver. If the model does not suit the
 * role, or cannot be stored, it rejects with a message fit to show, and the page stays.
 */
export async function sendToDrive(role: ModelRole, name: string, set: ColliderSet): Promise<void> {
  await handOver(packModel(role, name, set));
}

export async function handOver(model: Handed, vehicle?: 'ball' | 'board'): Promise<void> {
  try {
    await withStore('readwrite', (store) => store.put(model, KEY));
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
  const model = await withStore<Handed | undefined>('readonly', (store) => store.get(KEY));
  if (!model) throw new InputError('none has been sent from the collider workshop in this browser');
  return model;
}
