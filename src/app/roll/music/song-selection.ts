/** Which song is on, and how it comes to change. A change that fails leaves the song as it was. */
import type { Level } from '../../../runner/level.js';
import { maxBeatsAt, playableBeats } from '../../../runner/music/synth/arrangement.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';
import { messageOf } from '../../shell/notices.js';
import type { SceneContext } from '../../shell/scene.js';
import { asFound, asSaved, isNamedBy, songOf } from './own-song.js';
import type { Correction, OwnSong } from './own-song.js';
import { accompaniment, levelBeats, meanTempo, sameBeats, steadySong } from './song.js';
import type { Song, Sound } from './song.js';
import { analyseFile, renderSound } from './sound-loading.js';
import type { AnalysedFile } from './sound-loading.js';

/** What is left out stays as it is. At first that is `updraft`, 128 BPM and 60 beats. */
export interface PieceChoice {
  readonly piece?: PieceName;
  readonly bpm?: number;
  readonly beatCount?: number;
}

export interface Reading {
  readonly name: string;
  /** From 0 to 1, or `null` while the file is being decoded. */
  share: number | null;
  readonly job: AbortController;
}

export class SongSelection {
  song: Song;
  /** `null` while a piece is being rendered. */
  sound: Sound | null = null;
  choice: Required<PieceChoice> = { piece: 'updraft', bpm: 128, beatCount: 60 };
  /** The last file that was taken. It stays on offer while a built-in piece plays. */
  own: OwnSong | null = null;
  reading: Reading | null = null;
  /** Hears of each new song and each correction of the beats. It refuses one by throwing. */
  onChange: () => void = () => {};
  /** Hears that a file has become the song of the level that is there. */
  onAttach: () => void = () => {};
  private rendering = new AbortController();

  constructor(
    private readonly context: Pick<SceneContext, 'notices' | 'redraw'>,
    first: PieceChoice,
  ) {
    const { piece, bpm, beatCount } = (this.choice = this.amended(first));
    this.song = steadySong(piece, bpm, beatCount);
    this.render(piece);
  }

  /** The person's file, if it is the song that is on. */
  get file(): File | null {
    return this.song.piece || this.song.missing ? null : (this.own?.file.source ?? null);
  }

  /** Throws `InputError` outside `PIECE_LIMITS`. */
  choosePiece(change: PieceChoice): void {
    const choice = this.amended(change);
    this.announce(steadySong(choice.piece, choice.bpm, choice.beatCount));
    this.choice = choice;
    this.cancelReading();
    this.render(choice.piece);
  }

  /** Takes the music of a level that is there already, so `onChange` is not told. A song that is not open is missing. */
  accompany({ music, beats, loudness }: Level): void {
    const { own } = this;
    const bpm = meanTempo(beats) ?? this.choice.bpm;
    if (music?.kind === 'song') {
      const source = { title: music.name, piece: null, reference: music, missing: true, corrected: false };
      this.song = { ...source, bpm, beats, countIn: 0, loudness, duration: beats[beats.length - 1] + 60 / bpm };
      return own && isNamedBy(music, own.file) ? this.attach(own.file) : this.use(null);
    }
    this.cancelReading();
    if (!music && own && sameBeats(beats, songOf(own).beats)) {
      this.song = songOf(own);
      return this.use(own.file);
    }
    const piece = music?.piece ?? this.choice.piece;
    this.song = accompaniment(piece, bpm, beats);
    this.choice = this.amended(this.song.countIn > 0 ? { piece, bpm, beatCount: beats.length } : { piece });
    this.render(piece);
  }

  /** Also brings the file back after a built-in piece. */
  correct(correction: Correction): void {
    if (this.own) this.adopt(correction(this.own));
  }

  /** The song makes a new level, unless it is the present level's, by its reference or by `forLevel`. */
  async open(file: File, forLevel: boolean, onProgress: () => void): Promise<boolean> {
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
      if (analysed) this.receive(analysed, forLevel);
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

  private receive(file: AnalysedFile, forLevel: boolean): void {
    const { reference } = this.song;
    const isNamed = reference.kind === 'song' && isNamedBy(reference, file);
    if (!isNamed && !forLevel) return this.adopt(asFound({ file }));
    if (!isNamed && reference.kind === 'song') {
      this.context.notices.warn(
        `${file.name}: the level was made for another file, ${reference.name}, so its beats may not fit.`,
      );
    }
    this.attach(file);
    this.onAttach();
  }

  private attach(file: AnalysedFile): void {
    this.own = asSaved(file, this.song);
    this.song = songOf(this.own, { ...this.song, beats: levelBeats(this.song) });
    this.use(file);
  }

  private adopt(own: OwnSong): void {
    this.announce(songOf(own), own);
    this.use(own.file);
  }

  private announce(song: Song, own = this.own): void {
    const before = [this.song, this.own] as const;
    [this.song, this.own] = [song, own];
    try {
      this.onChange();
    } catch (error) {
      [this.song, this.own] = before;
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
