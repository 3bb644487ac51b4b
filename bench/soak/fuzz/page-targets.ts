/** The page's own readers, for the soak. They are here because nothing in `src` but the page may import them. */
import { parseScale } from '../../../src/app/colliders/scale-text.js';
import { parametersOf, readSettings as readLabAddress } from '../../../src/app/lab/lab-address.js';
import { BestScores, MAX_SCORES_BYTES } from '../../../src/app/roll/best-scores.js';
import { readLevelAddress } from '../../../src/app/roll/level-address.js';
import { readSettings, SETTINGS_FORMAT } from '../../../src/app/settings/settings-file.js';
import { Address } from '../../../src/app/shell/address.js';
import { EXPERIMENTS } from '../../../src/compare/lab/experiments.js';
import { makeSettings } from '../../../src/compare/lab/settings.js';
import { InputError } from '../../../src/core/input-error.js';
import { generateLevel } from '../../../src/runner/levels/generate.js';
import { mutateJson } from './json-mutation.js';
import { decode, encode, encodeJson, listOf } from './target.js';
import type { Target } from './target.js';
import { mutateWords } from './word-mutation.js';

const LEVEL_ADDRESS =
  'scene=roll&solver=havok&seed=7&difficulty=0.8&speed=9&song=updraft&bpm=140&beats=16&scale=2,1,-1';

/** These readers warn and carry on. Their first warning is judged as a refusal. */
function refuseOnWarning<Result>(read: (warn: (text: string) => void) => Result): Result {
  const warnings: string[] = [];
  const result = read((text) => warnings.push(text));
  if (warnings.length > 0) throw new InputError(warnings[0]);
  return result;
}

function settingsWith(actions: number): Uint8Array {
  const drive = Object.fromEntries(listOf(actions, (i) => [`action${i}`, ['KeyW', 'Ctrl+KeyZ']]));
  const choices = { muted: true, volume: 0.5, quality: 'low', camera: 'chase', runnerCamera: 'high', rays: true };
  return encodeJson({ format: 'skyroll-settings', version: 1, keys: { drive }, ...choices, tuning: { grip: 10 } });
}

function scoresOf(count: number): Uint8Array {
  const levels = listOf(count, (i) => ({ level: `level ${i}`, score: 100 * i, progress: 0.5 }));
  return encodeJson({ format: 'skyroll-best-scores', version: 1, levels });
}

const settings: Target = {
  name: 'settings',
  maxBytes: SETTINGS_FORMAT.maxBytes,
  seeds: () => [settingsWith(2)],
  mutate: mutateJson,
  sized: (times) => settingsWith(20 * times),
  read: (bytes) => void readSettings(decode(bytes)),
};

const bestScores: Target = {
  name: 'best scores',
  maxBytes: MAX_SCORES_BYTES,
  seeds: () => [scoresOf(3)],
  mutate: mutateJson,
  sized: (times) => scoresOf(50 * times),
  read(bytes) {
    const stored = new Map([['skyroll.best-scores', decode(bytes)]]);
    const storage = { getItem: (key: string) => stored.get(key) ?? null, setItem: stored.set.bind(stored) };
    const scores = refuseOnWarning((warn) => new BestScores(() => storage, warn));
    return () => {
      scores.record('another', { score: 1, progress: 1 });
      refuseOnWarning((warn) => new BestScores(() => storage, warn));
    };
  },
};

const address: Target = {
  name: 'address',
  seeds: () => EXPERIMENTS.flatMap(({ name }) => [LEVEL_ADDRESS, String(parametersOf(makeSettings(name)))]).map(encode),
  mutate: mutateWords,
  sized: (times) => encode(listOf(Math.ceil(times), () => LEVEL_ADDRESS).join('&')),
  read: (bytes) =>
    refuseOnWarning((warn) => {
      const given = new Address(decode(bytes), warn, () => {});
      given.choice('solver', ['custom', 'havok'], 'custom');
      if (given.get('scene') !== 'roll') return void readLabAddress(given, warn);
      const { recipe, song } = readLevelAddress(given, warn);
      parseScale(given.get('scale') || '1');
      return () => generateLevel({ ...recipe, bpm: song.bpm, count: song.beatCount });
    }),
};

export const PAGE_TARGETS: readonly Target[] = [settings, bestScores, address];
