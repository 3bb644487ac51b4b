/** The game's music: which song is on, its sound, and the panel that changes it. */
import { pieceBeats, pieceLoudness } from '../../../runner/music/synth/arrangement.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';
import type { Action } from '../../input/actions.js';
import type { Widget } from '../../panels/action-buttons.js';
import { element } from '../../panels/dom.js';
import type { SceneContext } from '../../shell/scene.js';

export { PIECE_LIMITS, PIECE_NAMES } from '../../../runner/music/synth/arrangement.js';
export type { PieceName };

export type Effect = 'jump' | 'land' | 'gem' | 'pad' | 'crash' | 'checkpoint' | 'finish';

export interface Song {
  /** A person's text, if the song is their file. */
  readonly title: string;
  /** `null` for a person's file. */
  readonly piece: PieceName | null;
  readonly bpm: number;
  /** In seconds from the start of the sound. A built-in piece counts in for four beats; a file may start at 0. */
  readonly beats: readonly number[];
  /** For each beat, from 0 to 1. */
  readonly loudness: readonly number[];
  /** In seconds. */
  readonly duration: number;
}

/** What is left out stays as it is. At first that is `updraft`, 128 BPM and 60 beats. */
export interface PieceChoice {
  readonly piece?: PieceName;
  readonly bpm?: number;
  readonly beatCount?: number;
}

export interface Jukebox {
  /** Known at once for a built-in piece, whose sound joins in when it has been rendered. */
  readonly song: Song;
  /** Hears of each new song and each correction of the beats, from the panel or from `choosePiece` and `open`. */
  onChange(listener: (song: Song) => void): void;
  /** Throws `InputError` outside `PIECE_LIMITS`. */
  choosePiece(choice: PieceChoice): void;
  /**
   * For a level from a file: keeps the song if these are its beats, and else plays a built-in piece on them. The
   * listeners are not told, as the level is there already.
   */
  accompany(beats: readonly number[]): void;
  /** Takes a dropped file. It never rejects: a refusal is shown as a warning, and the song stays. */
  open(file: File): Promise<void>;
  /**
   * Call it each frame. `time` is the moment on show, on the clock of `song.beats`; it may be negative, and may jump.
   * `rate` is game seconds for each real second. If the calls stop, so does the sound.
   */
  follow(time: number, playing: boolean, rate: number): void;
  /** `strength`, from 0 to 1, is how hard the ball lands. Gems in quick succession climb a scale. */
  effect(name: Effect, strength?: number): void;
  muted: boolean;
  /** From 0 to 1. Remembered, as `muted` is. */
  volume: number;
  /** M mutes, and B opens the drawer. */
  readonly actions: readonly Action[];
  /** For `AppScene.tools`. */
  readonly tools: readonly Widget[];
  /** For `AppScene.overlay`. */
  readonly drawer: Widget;
  state(): Record<string, unknown>;
}

export function createJukebox(_context: SceneContext, first: PieceChoice = {}): Jukebox {
  const listeners: ((song: Song) => void)[] = [];
  let choice = { piece: 'updraft' as PieceName, bpm: 128, beatCount: 60 };
  const compose = (change: PieceChoice): Song => {
    const { piece = choice.piece, bpm = choice.bpm, beatCount = choice.beatCount } = change;
    const beats = pieceBeats(bpm, beatCount);
    choice = { piece, bpm, beatCount };
    return { title: piece, piece, bpm, beats, loudness: pieceLoudness(beatCount), duration: beats[beatCount - 1] + 3 };
  };
  let song = compose(first);
  return {
    get song() {
      return song;
    },
    onChange: (listener) => void listeners.push(listener),
    choosePiece(change) {
      song = compose(change);
      for (const listener of listeners) listener(song);
    },
    accompany() {},
    open: () => Promise.resolve(),
    follow() {},
    effect() {},
    muted: false,
    volume: 1,
    actions: [],
    tools: [],
    drawer: { root: element('div'), refresh() {} },
    state: () => ({ title: song.title, bpm: song.bpm }),
  };
}
