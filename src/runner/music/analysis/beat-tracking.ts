/** Finds the beats of each section, a little way past its ends, and joins them where the music really changes. */
import { valueAt as tableAt } from '../../../core/math/table.js';
import { ACCENT_REACH, rankPhases } from './beat-phase.js';
import type { PhaseCues } from './beat-phase.js';
import { settleBeats } from './metre.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { findBreaks } from './pattern.js';
import { findPauseEnds } from './pauses.js';
import { combOf, findPulse } from './pulse.js';
import { SHORTEST_BEAT } from './realign.js';
import type { Realigned } from './realign.js';
import { resample, splitSections, warpFrames } from './sections.js';
import type { Section } from './sections.js';
import { indexOfMax, movingMean, sum, valueAt } from './series.js';
import type { Spectrogram } from './spectrogram.js';
import { loopBeats } from './tempo.js';

/** In seconds: how far the true change may be from a section's edge. */
const OVERLAP = 3;
/** A tempo that stays within this share of its mean is followed unwarped, since a warp rounds off a small step. */
const UNWARPED_REACH = 0.06;
/** In seconds: beats or notes this near are one. */
const SAME_TIME = 0.03;
/** In onset strength. Musicians change tempo on a beat, which then belongs to both sections. */
const SHARED_BEAT_BONUS = 10;
/** In seconds: a shorter clip with no silence before it may have been cut from a song. */
const LONGEST_EXCERPT = 15;

export interface Clip {
  /** When the sound starts, in seconds. */
  readonly start: number;
  /** Of the file, in seconds. */
  readonly duration: number;
  /** Whether the file has no silence before the sound, as a loop has none. */
  readonly opensAtOnce: boolean;
}

interface Run {
  readonly beats: readonly number[];
  readonly swung: boolean;
}

/** How much more than the mean strength lies on a run's beats and their subdivisions, between two times. */
function fitBetween(strength: Float32Array, { beats, swung }: Run, from: number, to: number): number {
  const fits = beats.slice(1).flatMap((next, i) =>
    next < from || beats[i] > to
      ? []
      : combOf(swung).map(([part, weight]) => {
          const time = beats[i] + part * (next - beats[i]);
          return time >= from && time < to ? weight * (valueAt(strength, time * ONSET_RATE) - 1) : 0;
        }),
  );
  return sum(fits);
}

function join(strength: Float32Array, before: Run, after: Run, edge: number, pauseEnds: readonly number[]): Run {
  const [from, to] = [edge - OVERLAP, edge + OVERLAP];
  const cuts = after.beats.filter((beat) => beat > from && beat < to);
  const scores = cuts.map((cut) => {
    const shared = before.beats.some((beat) => Math.abs(beat - cut) < SAME_TIME);
    const fit = fitBetween(strength, before, from, cut - SAME_TIME) + fitBetween(strength, after, cut - SAME_TIME, to);
    // A section opens with a note, and not with a beat in the pause before it.
    return fit + valueAt(strength, cut * ONSET_RATE) + (shared ? SHARED_BEAT_BONUS : 0);
  });
  const pauseEnd = pauseEnds.find((time) => Math.abs(time - edge) < 1);
  const cut = cuts.find((beat) => pauseEnd !== undefined && beat > pauseEnd - SAME_TIME) ?? cuts[indexOfMax(scores)];
  const kept = before.beats.filter((beat, i) => beat + SHORTEST_BEAT * (before.beats[i + 1] - beat) < cut);
  return { beats: [...kept, ...after.beats.filter((beat) => beat >= cut)], swung: after.swung };
}

/** The beats in the clip, if it is a loop. */
function loopOf(sections: readonly Section[], { duration }: Clip): number | undefined {
  return sections.length === 1 && !sections[0].rates ? loopBeats(sections[0].tempo.period, duration) : undefined;
}

export function cuesOf(sections: readonly Section[], clip: Clip): PhaseCues {
  const { start, duration, opensAtOnce } = clip;
  const isLoop = opensAtOnce && loopOf(sections, clip) !== undefined;
  const isExcerpt = opensAtOnce && duration < LONGEST_EXCERPT;
  return { start, opening: isLoop ? 'loop' : isExcerpt ? 'excerpt' : 'song', earlier: [] };
}

function trackSections(
  sections: readonly Section[],
  onsets: Onsets,
  notes: Spectrogram,
  clip: Clip,
  pauseEnds: readonly number[] = [],
): readonly number[] {
  const end = onsets.strength.length / ONSET_RATE;
  const loop = loopOf(sections, clip);
  let earlier: number[] = [];
  const runs = sections.map((section): Run => {
    const { from, to, tempo, rates } = section;
    const isWide = rates?.some((rate) => Math.abs(rate - 1) > UNWARPED_REACH);
    const frames = warpFrames(
      { from, rates: isWide ? rates : null },
      Math.max(from - OVERLAP, 0),
      Math.min(to + OVERLAP, end),
    );
    // The neighbours' notes are left out, and the pulse coasts through their time.
    const own = onsets.strength.map((value, frame) =>
      frame >= from * ONSET_RATE && frame < to * ONSET_RATE ? value : 0,
    );
    const ticks = findPulse(resample(own, frames), tempo, loop && clip.duration / loop).map(
      (tick) => tableAt(frames, tick * ONSET_RATE) / ONSET_RATE,
    );
    const cues = { ...cuesOf(sections, clip), earlier };
    const [{ beats }] = rankPhases(ticks, { ...onsets, strength: own }, notes, cues);
    earlier = beats.filter((beat) => beat >= from && beat < to);
    return { beats, swung: tempo.swung };
  });
  const blurred = movingMean(onsets.strength, 1);
  return runs.reduce((before, after, i) => join(blurred, before, after, sections[i].from, pauseEnds)).beats;
}

/** The beats are rising times in seconds, from before the song to after it. */
export function trackBeats(sections: readonly Section[], onsets: Onsets, notes: Spectrogram, clip: Clip): Realigned {
  const beats = trackSections(sections, onsets, notes, clip);
  const blurred = onsets.registers.map((register) => movingMean(register, ACCENT_REACH));
  const pauseEnds = findPauseEnds(beats, onsets.strength, blurred);
  // The pauses go first, as they are placed exactly, and a break that is too near one is then dropped.
  const parts = splitSections(splitSections(sections, pauseEnds), findBreaks(beats, blurred));
  const grid = parts.length > sections.length ? trackSections(parts, onsets, notes, clip, pauseEnds) : beats;
  return settleBeats(grid, onsets, notes, cuesOf(sections, clip));
}
