/** The stored form of a recording. What was asked is plain JSON that a person can edit; what was seen is packed. */
import * as v from 'valibot';
import { whole } from '../../core/files/schema-parts.js';
import { readStoredFile } from '../../core/files/stored-file.js';
import type { StoredFormat } from '../../core/files/stored-file.js';
import { DEFAULT_STEP_RATE } from '../../physics/clock.js';
import { inFile, InputError } from '../../core/input-error.js';
import { checkTrackFile } from '../../track/track-file.js';
import { commandSchema } from '../run/commands.js';
import { INPUT_LEVELS } from '../run/inputs.js';
import { setupSchema } from '../run/run-setup.js';
import { packRows, unpackRows } from './packing.js';
import { INPUT_WIDTH, MAX_COMMANDS, MAX_STEPS } from './recording.js';
import type { Recording } from './recording.js';
import { Rows } from './rows.js';
import { loadBodies, storeBodies, storedBodies } from './stored-bodies.js';
import { isPresent, VEHICLE_WIDTH } from './vehicle-rows.js';

export const MAX_RECORDING_BYTES = 50_000_000;
/** A file may take this much for every ten minutes. Loose bodies get what the rest leaves over. */
const BUDGET = { bytes: 5_000_000, steps: 600 * DEFAULT_STEP_RATE, leastForBodies: 200_000 } as const;

const axis = whole(-INPUT_LEVELS, INPUT_LEVELS);
const pedal = whole(0, INPUT_LEVELS);

const recordingFile = v.strictObject({
  format: v.literal('skyroll-recording'),
  version: v.literal(1),
  steps: whole(0, MAX_STEPS),
  setup: setupSchema,
  track: v.unknown(),
  commands: v.pipe(
    v.array(v.strictObject({ step: whole(0, MAX_STEPS), command: commandSchema })),
    v.maxLength(MAX_COMMANDS),
  ),
  /** The step from which an input holds, then throttle, steer, brake, drift and boost. Before the first, all are 0. */
  inputs: v.pipe(
    v.array(v.strictTuple([whole(1, MAX_STEPS), axis, axis, pedal, pedal, pedal])),
    v.maxLength(MAX_STEPS),
  ),
  hashes: v.string(),
  leader: v.string(),
  twin: v.strictObject({ rows: whole(0, MAX_STEPS + 1), poses: v.string() }),
  bodies: storedBodies,
});

type RecordingFile = v.InferOutput<typeof recordingFile>;

const RECORDING_FORMAT: StoredFormat<RecordingFile> = {
  format: 'skyroll-recording',
  version: 1,
  maxBytes: MAX_RECORDING_BYTES,
  wordFields: ['type', 'section', 'motion', 'solver', 'vehicle', 'shape', 'target'],
  schema: recordingFile,
};

function inputChanges(inputs: Rows): number[][] {
  const changes: number[][] = [];
  for (let i = 0; i < inputs.length; i++) {
    const row = inputs.row(i);
    if (i === 0 || row.some((level, column) => level !== inputs.at(i - 1, column))) changes.push([i + 1, ...row]);
  }
  return changes;
}

/** A field to a line, and in a list an item to a line, so that an editor can open the file. */
function formatFields(fields: Readonly<Record<string, unknown>>): string {
  const lines = Object.entries(fields).map(([name, value]) => {
    const list = Array.isArray(value) && value.length > 0;
    return `"${name}": ${list ? `[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]` : JSON.stringify(value)}`;
  });
  return `{\n${lines.join(',\n')}\n}\n`;
}

export function writeRecording(recording: Recording): string {
  const { steps, setup, track, commands, twin } = recording;
  const fields = {
    format: RECORDING_FORMAT.format,
    version: RECORDING_FORMAT.version,
    steps,
    setup,
    track,
    commands,
    inputs: inputChanges(recording.inputs),
    hashes: packRows(recording.hashes),
    leader: packRows(recording.leader),
    twin: { rows: twin.length, poses: packRows(twin) },
  };
  const used = new TextEncoder().encode(formatFields({ ...fields, bodies: null })).length;
  const left = BUDGET.bytes * Math.max(1, steps / BUDGET.steps) - used;
  return formatFields({ ...fields, bodies: storeBodies(recording.bodies, Math.max(left, BUDGET.leastForBodies)) });
}

/** `gap` is the least that each step must be above the one before. */
function checkOrder(field: string, steps: readonly number[], gap: number, last: number): void {
  steps.forEach((step, i) => {
    if (step > last) throw new InputError(`${field}[${i}] is at step ${step}, and the last step is ${last}`);
    if (i > 0 && step < steps[i - 1] + gap) {
      throw new InputError(`${field}[${i}] is out of order: step ${step} comes after step ${steps[i - 1]}`);
    }
  });
}

function loadInputs({ inputs: changes, steps }: RecordingFile): Rows {
  checkOrder(
    'inputs',
    changes.map(([step]) => step),
    1,
    steps,
  );
  const inputs = new Rows(INPUT_WIDTH);
  let held = [0, 0, 0, 0, 0];
  for (let step = 1, next = 0; step <= steps; step++) {
    if (changes[next]?.[0] === step) held = changes[next++].slice(1);
    inputs.push(held);
  }
  return inputs;
}

function load(file: RecordingFile): Recording {
  const { steps, setup, commands, twin } = file;
  checkOrder(
    'commands',
    commands.map(({ step }) => step),
    0,
    steps,
  );
  const leader = unpackRows('leader', file.leader, VEHICLE_WIDTH, steps + 1);
  for (let step = 0; step <= steps; step++) {
    if (!isPresent(leader, step)) throw new InputError(`leader has no vehicle at step ${step}`);
  }
  return {
    track: checkTrackFile(file.track, 'track'),
    setup,
    steps,
    inputs: loadInputs(file),
    commands,
    hashes: unpackRows('hashes', file.hashes, 1, steps),
    leader,
    twin: unpackRows('twin.poses', twin.poses, VEHICLE_WIDTH, twin.rows),
    bodies: loadBodies(file.bodies),
  };
}

/** Whatever this accepts can be played. A refusal is an `InputError` that names the file, the field and the cause. */
export function readRecording(text: string, fileName: string): Recording {
  const file = readStoredFile(text, fileName, RECORDING_FORMAT);
  try {
    return load(file);
  } catch (error) {
    throw inFile(fileName, error);
  }
}
