/** The stored form of a recording. What was asked is plain JSON that a person can edit; what was seen is packed. */
import * as v from 'valibot';
import { whole } from '../../core/files/schema-parts.js';
import { readStoredFile } from '../../core/files/stored-file.js';
import type { StoredFormat } from '../../core/files/stored-file.js';
import { DEFAULT_STEP_RATE } from '../../physics/clock.js';
import { inFile, InputError } from '../../core/input-error.js';
import { checkTrackFile } from '../../track/track-file.js';
import { boardCount, MAX_BOARDS } from '../race/race-setup.js';
import { commandSchema } from '../run/commands.js';
import { INPUT_LEVELS } from '../run/inputs.js';
import { setupSchema } from '../run/run-setup.js';
import { packRows, unpackRows } from './packing.js';
import { INPUT_WIDTH, inputWidth, MAX_COMMANDS, MAX_STEPS } from './recording.js';
import type { Recording } from './recording.js';
import { Rows } from './rows.js';
import { sparseLength } from './sparse-rows.js';
import { loadBodies, storeBodies, storedBodies } from './stored-bodies.js';
import { isPresent, VEHICLE_WIDTH } from './vehicle-rows.js';

export const MAX_RECORDING_BYTES = 50_000_000;
/** A file may take this much for every ten minutes. Loose bodies get what the rest leaves over. */
const BUDGET = { bytes: 5_000_000, steps: 600 * DEFAULT_STEP_RATE, leastForBodies: 200_000 } as const;

const axis = whole(-INPUT_LEVELS, INPUT_LEVELS);
const pedal = whole(0, INPUT_LEVELS);

const CONTROLS = [axis, axis, pedal, pedal, pedal, pedal] as const;
const firstStep = whole(1, MAX_STEPS);
const inputList = (row: v.GenericSchema<unknown, number[]>) => v.pipe(v.array(row), v.maxLength(MAX_STEPS));

export const timedCommands = v.pipe(
  v.array(v.strictObject({ step: whole(0, MAX_STEPS), command: commandSchema })),
  v.maxLength(MAX_COMMANDS),
);

const SHARED_FIELDS = {
  format: v.literal('skyroll-recording'),
  steps: whole(0, MAX_STEPS),
  setup: setupSchema,
  track: v.unknown(),
  commands: timedCommands,
  hashes: v.string(),
  leader: v.string(),
  twin: v.strictObject({ rows: whole(0, MAX_STEPS + 1), poses: v.string() }),
  bodies: storedBodies,
};

const version2 = v.strictObject({
  ...SHARED_FIELDS,
  version: v.literal(2),
  /**
   * The step from which an input holds, then throttle, steer, brake, drift, boost and jump, and those six again for a
   * second person. Before the first, all are 0.
   */
  inputs: inputList(
    v.lazy((row) =>
      Array.isArray(row) && row.length > 1 + INPUT_WIDTH
        ? v.strictTuple([firstStep, ...CONTROLS, ...CONTROLS])
        : v.strictTuple([firstStep, ...CONTROLS]),
    ),
  ),
  others: v.pipe(v.array(v.string()), v.maxLength(MAX_BOARDS - 1)),
});

/** It had no races and no jump. */
const version1 = v.strictObject({
  ...SHARED_FIELDS,
  version: v.literal(1),
  inputs: inputList(v.strictTuple([firstStep, axis, axis, pedal, pedal, pedal])),
});

const recordingFile = v.pipe(
  v.variant('version', [version1, version2]),
  v.transform((file): v.InferOutput<typeof version2> =>
    file.version === 2 ? file : { ...file, version: 2, inputs: file.inputs.map((row) => [...row, 0]), others: [] },
  ),
);

type RecordingFile = v.InferOutput<typeof recordingFile>;

const RECORDING_FORMAT: StoredFormat<RecordingFile> = {
  format: 'skyroll-recording',
  version: 2,
  maxBytes: MAX_RECORDING_BYTES,
  wordFields: ['type', 'section', 'motion', 'solver', 'vehicle', 'shape', 'assembly', 'target'],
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
    others: recording.others.map(packRows),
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

function loadInputs({ inputs: changes, steps, setup }: RecordingFile): Rows {
  checkOrder(
    'inputs',
    changes.map(([step]) => step),
    1,
    steps,
  );
  const inputs = new Rows(inputWidth(setup));
  const odd = changes.findIndex((row) => row.length !== 1 + inputs.width);
  if (odd >= 0) throw new InputError(`inputs[${odd}] must hold a step and ${inputs.width} controls`);
  let held = new Array<number>(inputs.width).fill(0);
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
  const boards = boardCount(setup.race);
  if (file.others.length !== boards - 1)
    throw new InputError(`others must hold ${boards - 1} boards, not ${file.others.length}`);
  return {
    track: checkTrackFile(file.track, 'track'),
    setup,
    steps,
    inputs: loadInputs(file),
    commands,
    hashes: unpackRows('hashes', file.hashes, 1, steps),
    leader,
    twin: unpackRows('twin.poses', twin.poses, VEHICLE_WIDTH, twin.rows),
    others: file.others.map((text, i) => unpackRows(`others[${i}]`, text, VEHICLE_WIDTH, sparseLength(steps))),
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
