/** The stored form of a person's settings. A field that is missing has its default. */
import * as v from 'valibot';
import { CAMERA_MODES } from '../../camera/camera-rig.js';
import { readStoredFile } from '../../core/files/stored-file.js';
import type { StoredFormat } from '../../core/files/stored-file.js';
import { checkTuning, DEFAULT_TUNING } from '../../vehicles/board/tuning.js';
import type { Tuning } from '../../vehicles/board/tuning.js';
import { MAX_KEYS } from '../input/keymap.js';
import { canBind } from '../input/keys.js';
import { QUALITIES } from '../render/quality.js';
import { messageOf } from '../shell/notices.js';

export const QUALITY_CHOICES = ['auto', ...QUALITIES] as const;

const VOLUME = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const KEYS = v.pipe(
  v.array(v.pipe(v.string(), v.check(canBind, 'must be a key that can be bound, such as KeyW or Ctrl+KeyZ'))),
  v.maxLength(MAX_KEYS),
);
const TUNING = v.pipe(
  v.record(v.string(), v.number()),
  v.rawTransform(({ dataset, addIssue, NEVER }): Partial<Tuning> => {
    try {
      checkTuning(dataset.value, DEFAULT_TUNING);
      return dataset.value;
    } catch (error) {
      addIssue({ message: `is not valid: ${messageOf(error)}` });
      return NEVER;
    }
  }),
);

const SCHEMA = v.object({
  /** By scene, and then by action. */
  keys: v.optional(v.record(v.string(), v.record(v.string(), KEYS)), {}),
  muted: v.optional(v.boolean(), false),
  volume: v.optional(VOLUME, 0.8),
  quality: v.optional(v.picklist(QUALITY_CHOICES), 'auto'),
  camera: v.optional(v.picklist(CAMERA_MODES), 'chase'),
  runnerCamera: v.optional(v.picklist(['chase', 'high', 'low']), 'chase'),
  upTracking: v.optional(v.boolean(), true),
  rays: v.optional(v.boolean(), false),
  /** Only what differs from the default. */
  tuning: v.optional(TUNING, {}),
});

export const SOME_SETTINGS = v.partial(SCHEMA);

type Stored = v.InferOutput<typeof SCHEMA>;
export type SettingValues = Readonly<Omit<Stored, 'keys'>> & {
  readonly keys: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>>;
};

export const DEFAULT_SETTINGS: SettingValues = v.parse(SCHEMA, {});

export const SETTINGS_FORMAT: StoredFormat<SettingValues> = {
  format: 'skyroll-settings',
  version: 1,
  maxBytes: 100_000,
  wordFields: ['quality', 'camera', 'runnerCamera'],
  schema: SCHEMA,
};

/** Throws an `InputError` that names the field and the cause. */
export function readSettings(text: string): SettingValues {
  return readStoredFile(text, 'Settings', SETTINGS_FORMAT);
}
