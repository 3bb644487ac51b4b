import { Option } from 'commander';
import type { Command } from 'commander';
import { inFile } from '../core/input-error.js';
import { DOUBTFUL_CONFIDENCE, MAX_SONG_BYTES, MAX_SONG_SECONDS } from '../runner/music/analysis/song.js';
import type { SongAnalysis } from '../runner/music/analysis/song.js';
import { doubleTempo, halveTempo, offsetBeats } from '../runner/music/analysis/corrections.js';
import type { Context } from './context.js';
import { jsonFlag, numberParser } from './flags.js';
import { readInputFile } from './input-file.js';
import { formatExamples, formatJson, formatTable } from './report.js';

interface BeatsFlags {
  readonly half?: boolean;
  readonly double?: boolean;
  readonly offset?: number;
  readonly json?: boolean;
}

/** Past the slowest beat's length, an offset only repeats itself. */
const MAX_OFFSET_MS = 2000;
const LOUDNESS_BARS = '▁▂▃▄▅▆▇█';
const LOUDNESS_COLUMNS = 60;

function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}

function drawLoudness(loudness: readonly number[]): string {
  const columns = Math.min(loudness.length, LOUDNESS_COLUMNS);
  const edge = (column: number): number => Math.floor((column * loudness.length) / columns);
  return Array.from({ length: columns }, (_, column) => {
    const part = loudness.slice(edge(column), edge(column + 1));
    const mean = part.reduce((sum, value) => sum + value) / part.length;
    return LOUDNESS_BARS[Math.round(mean * (LOUDNESS_BARS.length - 1))];
  }).join('');
}

function formatSong({ bpm, beats, loudness, confidence, duration }: SongAnalysis, json?: boolean): string {
  if (json) {
    return formatJson({
      bpm: round(bpm, 3),
      confidence: round(confidence, 2),
      duration: round(duration, 3),
      beats: beats.map((beat) => round(beat, 4)),
      loudness: loudness.map((value) => round(value, 3)),
    });
  }
  return formatTable([
    ['Tempo', `${bpm.toFixed(2)} BPM`],
    ['Confidence', `${Math.round(100 * confidence)}%`],
    ['Length', `${duration.toFixed(2)} s`],
    ['Beats', `${beats.length}, from ${beats[0].toFixed(3)} s to ${beats[beats.length - 1].toFixed(3)} s`],
    ['Loudness', drawLoudness(loudness)],
  ]);
}

async function analyseFile(file: string): Promise<SongAnalysis> {
  const [{ decodeSong }, { analyseSong }] = await Promise.all([
    import('./song-decoder.js'),
    import('../runner/music/analysis/analyse-song.js'),
  ]);
  const bytes = await readInputFile(file, MAX_SONG_BYTES);
  try {
    const { samples, sampleRate } = await decodeSong(bytes);
    return analyseSong(samples, sampleRate);
  } catch (error) {
    throw inFile(file, error);
  }
}

async function beats(file: string, { half, double, offset, json }: BeatsFlags, context: Context): Promise<void> {
  let song = await analyseFile(file);
  if (half) song = halveTempo(song);
  if (double) song = doubleTempo(song);
  if (offset !== undefined) song = offsetBeats(song, offset / 1000);
  context.out(formatSong(song, json));
  if (song.confidence < DOUBTFUL_CONFIDENCE) context.err('Warning: the beat is faint or uneven, so check it by ear.\n');
}

export function addBeats(program: Command, context: Context): void {
  program
    .command('beats')
    .description('find the tempo and the beats of a song')
    .argument('<song>', `an audio file of up to ${MAX_SONG_SECONDS / 60} minutes`)
    .addOption(new Option('--half', 'keep every other beat').conflicts('double'))
    .option('--double', 'add a beat between each two')
    .option(
      '--offset <ms>',
      'move every beat later, or earlier if negative',
      numberParser('--offset', -MAX_OFFSET_MS, MAX_OFFSET_MS),
    )
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll beats song.mp3', 'print the tempo'],
        ['skyroll beats song.ogg --double --json', 'list the time of every beat, at twice the tempo'],
      ]),
    )
    .action((file: string, flags: BeatsFlags) => beats(file, flags, context));
}
