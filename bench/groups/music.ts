/** What `skyroll beats` costs on a five-minute song, from starting Node to the last beat. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { encodeWav, makeSong } from '../../src/runner/music/analysis/test-song.js';
import type { Group, Row } from '../group.js';
import { median } from '../timing.js';

const SONG = { style: 'funk', bpm: 117, seconds: 300, sampleRate: 48_000 } as const;
const TEMPO_TOLERANCE = 0.01;
/** The bundle puts every file in one folder. */
const SONG_COST = fileURLToPath(new URL('song-cost.js', import.meta.url));

interface Cost {
  readonly bpm: number;
  readonly seconds: number;
  readonly megabytes: number;
}

function measureCosts(repeats: number): Cost[] {
  const folder = mkdtempSync(join(tmpdir(), 'skyroll-'));
  try {
    const file = join(folder, 'song.wav');
    const { samples, sampleRate } = makeSong(SONG);
    writeFileSync(file, encodeWav([samples, samples], sampleRate));
    const run = (): Cost => JSON.parse(execFileSync(process.execPath, [SONG_COST, file], { encoding: 'utf8' })) as Cost;
    return Array.from({ length: repeats }, run);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function row(key: 'seconds' | 'megabytes', label: string, target: number, unit: string): Row {
  return {
    name: `song-${key}`,
    label,
    unit,
    target,
    async measure({ repeats }) {
      const costs = measureCosts(repeats);
      const wrong = costs.find(({ bpm }) => Math.abs(bpm / SONG.bpm - 1) > TEMPO_TOLERANCE);
      const fault = wrong && `found ${wrong.bpm} BPM for ${SONG.bpm}`;
      return { ours: { value: median(costs.map((cost) => cost[key])), fault } };
    },
  };
}

export const music: Group = {
  name: 'music',
  title: 'Finding the beats of a five-minute stereo wav, decoding included',
  contenders: ['ours'],
  rows: [row('seconds', 'CPU time', 5, ' s'), row('megabytes', 'Peak memory of the process', 500, ' MB')],
};
