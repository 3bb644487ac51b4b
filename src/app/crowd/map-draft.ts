/** What the crowd keeps of a person's work: the map that they started from, and what their edits have made of it. */
import * as v from 'valibot';
import { createCrowd } from '../../crowd/crowd.js';
import type { Crowd } from '../../crowd/crowd.js';
import { readCrowdMap } from '../../crowd/map-file.js';
import { SCENARIOS } from '../../crowd/scenarios/gallery.js';
import type { Scenario } from '../../crowd/scenarios/scenario.js';
import { openMap } from './opened-map.js';

export const MAP_DRAFT = v.object({
  title: v.string(),
  /** A scenario's id, or the file that was opened. */
  source: v.union([v.string(), v.file()]),
  /** The text of a map file, or null before the first edit. */
  edited: v.nullable(v.string()),
  shape: v.picklist(['squares', 'circles']),
});
export type MapDraft = v.InferOutput<typeof MAP_DRAFT>;

/** A map to play. */
export interface MapChoice {
  /** What starting again goes back to. */
  readonly scenario: Scenario;
  readonly file?: File;
  /** In place of the scenario's own. */
  readonly edited?: Crowd;
}

export async function openDraft({ title, source, edited, shape }: MapDraft): Promise<MapChoice> {
  const start =
    typeof source === 'string'
      ? { scenario: SCENARIOS.find(({ id }) => id === source) ?? SCENARIOS[0] }
      : await openMap(source);
  if (edited === null) return start;
  const crowd = createCrowd({ world: readCrowdMap(edited, title) });
  crowd.shape = shape;
  return { ...start, edited: crowd };
}

/** Version 0.1 kept the map in the tab's storage during a drive. It is given once. */
export function takeSessionMap(): File | null {
  try {
    const [text, id] = [sessionStorage.getItem('skyroll-crowd-map'), sessionStorage.getItem('skyroll-crowd-map-id')];
    sessionStorage.removeItem('skyroll-crowd-map');
    return text ? new File([text], `${id}.crowd.json`) : null;
  } catch {
    return null;
  }
}
