/** Which song is on, and how it comes to change. A change that fails leaves the song as it was. */
import { maxBeatsAt, playableBeats } from '../../../runner/music/synth/arrangement.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';
import { messageOf } from '../../shell/notices.js';
import type { SceneContext } from '../../shell/scene.js';
import { asFound, songOf } from './own-song.js';
import type { Correction, OwnSong } from './own-song.js';
import { pieceSong, steadySong } from './song.js';
import type { Song, Sound } from './song.js';
import { analyseFile, renderSound } from './sound-loading.js';

/** What is left out stays as it is. At first that is `updraft`, 128 BPM and 60 beats. */
export interface PieceChoice {
  readonly piece?: PieceName;
  readonly bpm?: number;
  readonly beatCount?: number;
}

/** In seconds. A level's file may round its beats. */
const SAME_BEAT = 0.002;

export interface Reading {
  readonly name: string;
  /** From 0 to 1, or `null` while the file is being decoded. */
  share: number | null;
  readonly job: AbortController;
}

function fits(levelBeats: readonly number[], { beats, countIn }: Song): boolean {
  const isSame = (beat: number, i: number): boolean => Math.abs(beat + countIn - beats[i]) < SAME_BEAT;
  return levelBeats.length === beats.length && levelBeats.every(isSame);
}

export class SongSelection {
  song: Song;
  /** `null` while a piece is being rendered. */
  sound: Sound | null = null;
  choice: Required<PieceChoice> = { piece: 'updraft', bpm: 128, beatCount: 60 };
  /** The last file that was taken. It stays on offer while a built-in piece plays. */
  own: OwnSong | null = null;
  reading: Reading | null = null;
  readonly listeners: ((song: Song) => void)[] = [];
  private rendering = new AbortController();

  constructor(
    private readonly context: Pick<SceneContext, 'notices' | 'redraw'>,
    first: PieceChoice,
  ) {
    const { piece, bpm, beatCount } = (this.choice = this.amended(first));
    this.song = steadySong(piece, bpm, beatCount);
    this.render(piece);
  }

  choosePiece(change: PieceChoice): void {
    const choice = this.amended(change);
    this.announce(steadySong(choice.piece, choice.bpm, choice.beatCount));
    this.choice = choice;
    this.cancelReading();
    this.render(choice.piece);
  }

  accompany(beats: readonly number[]): void {
    if (fits(beats, this.song)) return;
    this.cancelReading();
    if (this.own && fits(beats, songOf(this.own))) {
      this.song = songOf(this.own);
      return this.use(this.own.file);
    }
    const bpm = beats.length > 1 ? (60 * (beats.length - 1)) / (beats[beats.length - 1] - beats[0]) : this.choice.bpm;
    this.song = pieceSong(this.choice.piece, bpm, beats);
    this.render(this.choice.piece);
  }

  /** Also brings the file back after a built-in piece. */
  correct(correction: Correction): void {
    if (this.own) this.adopt(correction(this.own));
  }

  async open(file: File, onProgress: () => void): Promise<boolean> {
    this.cancelReading();
    const reading: Reading = (this.reading = { name: file.name, share: null, job: new AbortController() });
    const { signal } = reading.job;
    const { notices } = this.context;
    onProgress();
    const analysed = await analyseFile(file, signal, (share) => {
      reading.share = share;
      onProgress();
    }).catch((error: unknown) => {
      if (!signal.aborted) notices.warn(messageOf(error));
    });
    if (signal.aborted) return false;
    this.reading = null;
    this.context.redraw();
    try {
      if (analysed) this.adopt(asFound({ file: analysed }));
      return analysed !== undefined;
    } catch (error) {
      notices.warn(`${file.name}: ${messageOf(error)}`);
      return false;
    }
  }

  cancelReading(): void {
    this.reading?.job.abort();
    this.reading = null;
  }

  /** A slower tempo shortens a piece that would run past the limit. */
  private amended({ piece = this.choice.piece, bpm = this.choice.bpm, beatCount }: PieceChoice): Required<PieceChoice> {
    return { piece, bpm, beatCount: beatCount ?? Math.min(this.choice.beatCount, maxBeatsAt(bpm)) };
  }

  private adopt(own: OwnSong): void {
    this.announce(songOf(own));
    this.own = own;
    this.use(own.file);
  }

  /** A listener refuses a song by throwing, as when no level can be made of it. */
  private announce(song: Song): void {
    const before = this.song;
    this.song = song;
    try {
      for (const listener of this.listeners) listener(song);
    } catch (error) {
      this.song = before;
      throw error;
    }
  }

  private use(sound: Sound | null): void {
    this.rendering.abort();
    this.sound = sound;
    this.context.redraw();
  }

  private render(piece: PieceName): void {
    this.use(null);
    const { signal } = (this.rendering = new AbortController());
    const { beats, title } = this.song;
    renderSound(piece, playableBeats(beats), signal).then(
      (sound) => signal.aborted || this.use(sound),
      (error: unknown) => signal.aborted || this.context.notices.warn(`${title} cannot play: ${messageOf(error)}`),
    );
  }
}
