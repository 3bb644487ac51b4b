/** A run as the page keeps it between visits: what was asked, from which it is driven again. */
import * as v from 'valibot';
import { whole } from '../../../core/files/schema-parts.js';
import { InputError } from '../../../core/input-error.js';
import { DRIVE_STEP } from '../../../drive/drive-step.js';
import { timedCommands } from '../../../drive/recording/recording-file.js';
import { inputWidth, MAX_STEPS } from '../../../drive/recording/recording.js';
import type { RunScript } from '../../../drive/recording/recording.js';
import { Rows } from '../../../drive/recording/rows.js';
import { setupSchema } from '../../../drive/run/run-setup.js';
import { checkTrackFile } from '../../../track/track-file.js';
import { withBytes } from '../../drafts/blob-bytes.js';
import { formatLap } from '../lap-format.js';

export const runDraftSchema = v.strictObject({
  /** Tells a run that is still in memory from any other. */
  id: v.string(),
  track: v.pipe(
    v.unknown(),
    v.transform((track) => checkTrackFile(track, 'its track')),
  ),
  setup: setupSchema,
  steps: whole(0, MAX_STEPS),
  commands: timedCommands,
  /** A signed byte for each control of each step. */
  inputs: v.blob(),
});

export type RunDraft = v.InferOutput<typeof runDraftSchema>;

export function draftOf(id: string, { inputs, commands, ...script }: RunScript): RunDraft {
  const { buffer } = new Int8Array(inputs.values);
  return { id, ...script, commands: [...commands], inputs: withBytes(new Blob([buffer]), buffer) };
}

export async function scriptOf({ inputs, ...draft }: RunDraft): Promise<RunScript> {
  const [levels, width] = [new Int8Array(await inputs.arrayBuffer()), inputWidth(draft.setup)];
  if (levels.length !== width * draft.steps) throw new InputError('its inputs are damaged');
  return { ...draft, inputs: new Rows(width, new Int32Array(levels)) };
}

export function describeRun({ setup, track, steps }: RunDraft): string {
  return `your ${setup.race ? 'race' : 'run'} on ${track.title} (${formatLap(steps * DRIVE_STEP)})`;
}
