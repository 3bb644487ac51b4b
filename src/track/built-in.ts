/** The tracks that ship with Skyroll. */
import boxes from '../../assets/tracks/boxes.json' with { type: 'json' };
import corkscrew from '../../assets/tracks/corkscrew.json' with { type: 'json' };
import grandTour from '../../assets/tracks/grand-tour.json' with { type: 'json' };
import loop from '../../assets/tracks/loop.json' with { type: 'json' };
import mobius from '../../assets/tracks/mobius.json' with { type: 'json' };
import park from '../../assets/tracks/park.json' with { type: 'json' };
import room from '../../assets/tracks/room.json' with { type: 'json' };
import tube from '../../assets/tracks/tube.json' with { type: 'json' };
import { checkChoice } from '../core/checks.js';
import { buildTrack } from './build-track.js';
import { checkTrackFile } from './track-file.js';
import type { TrackFile } from './track-file.js';
import type { Track } from './track.js';

export const TRACK_NAMES = ['loop', 'corkscrew', 'mobius', 'tube', 'grand-tour', 'room', 'park', 'boxes'] as const;
export type TrackName = (typeof TRACK_NAMES)[number];

const FILES: Record<TrackName, unknown> = { loop, corkscrew, mobius, tube, 'grand-tour': grandTour, room, park, boxes };

/** An unknown name is refused with the list of known ones. */
export function builtInTrackFile(name: string): TrackFile {
  const known = checkChoice('track', name, TRACK_NAMES);
  return checkTrackFile(FILES[known], `${known}.json`);
}

/** Builds the track afresh. */
export function builtInTrack(name: string): Track {
  return buildTrack(builtInTrackFile(name));
}
