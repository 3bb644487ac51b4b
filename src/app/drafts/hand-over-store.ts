/** What one scene last sent to the driving scene. A change of scene loads the page anew, so it goes by IndexedDB. */
import { createStore, get, set } from 'idb-keyval';

const store = createStore('skyroll-hand-over', 'models');
/** Names the layout of what is stored, so that a later one never reads an earlier one's. */
const KEY = 'version-1';

export const storeHandOver = async (handed: unknown): Promise<void> => set(KEY, handed, store);
export const storedHandOver = async <Handed>(): Promise<Handed | undefined> => get<Handed>(KEY, store);
