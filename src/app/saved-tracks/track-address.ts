/** The open track in the page's address: `track=` for one that this browser has, the fragment for one that it carries. */
import { TRACK_NAMES } from '../../track/built-in.js';
import { MODEL_TRACK } from '../../track/model/track-name.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { DEFAULT_TRACK, openLinked } from './open-track.js';
import type { TrackLibrary } from './track-library.js';

const FRAGMENT = '#track=';

function carriesTrack(): boolean {
  return location.hash.toLowerCase().startsWith(FRAGMENT);
}

export function linkFor(packed: string): string {
  return new URL(`?scene=drive${FRAGMENT}${packed}`, location.href).href;
}

/** Returns whether the fragment held a track. One that is refused is reported, and the open track is kept. */
async function openFragment({ notices }: SceneContext, library: TrackLibrary): Promise<boolean> {
  if (!carriesTrack()) return false;
  const packed = location.hash.slice(FRAGMENT.length);
  try {
    const { unpackTrack } = await import('../../track/export/track-link.js');
    library.show(openLinked(unpackTrack(packed)));
    return true;
  } catch (error) {
    notices.warn(messageOf(error));
    return false;
  }
}

export async function openAddressed(context: SceneContext, library: TrackLibrary): Promise<void> {
  const { address, notices } = context;
  if (await openFragment(context, library)) return;
  const id = address.get('track')?.trim().toLowerCase() ?? '';
  if (!id.startsWith('my-')) library.open(address.choice('track', TRACK_NAMES, DEFAULT_TRACK));
  else if (!library.open(id)) {
    notices.warn('That track is not saved in this browser. To pass a track on, use Copy link or Export file.');
    address.set('track', null);
  }
}

/** For an address that changes within the page: by a pasted link, Back or Forward. Only the track follows it. */
export async function followHistory(
  context: SceneContext,
  library: TrackLibrary,
  open: (id: string) => void,
): Promise<void> {
  const id = new URLSearchParams(location.search).get('track') ?? DEFAULT_TRACK;
  const linked = carriesTrack();
  if (!linked && id !== library.current.id) open(id);
  context.address.rewrite();
  if (linked) await openFragment(context, library);
  context.redraw();
}

export function showInAddress({ address }: SceneContext, library: TrackLibrary): void {
  const { id, origin } = library.current;
  // A copy that could not be stored would not be found by a reload, but what it was made from will.
  if (origin === 'own' && library.own.find(id)?.key === null) return;
  if (origin !== 'link' && carriesTrack()) history.replaceState(null, '', location.pathname + location.search);
  address.set('track', origin === 'built-in' || origin === 'own' || id === MODEL_TRACK ? id : null);
}
