/** Where the level comes from: a recipe and the music player's song, or a file. */
import { clamp } from '../../core/math/scalar.js';
import { InputError } from '../../core/input-error.js';
import type { Level } from '../../runner/level.js';
import { MAX_LEVEL_BYTES, readLevelFile, writeLevelFile } from '../../runner/levels/level-file.js';
import { LEVEL_LIMITS } from '../../runner/levels/level-options.js';
import { maxBeatsAt, PIECE_LIMITS, PIECE_NAMES } from '../../runner/music/synth/arrangement.js';
import { download } from '../shell/download.js';
import { readFileText } from '../shell/file-drop.js';
import type { SceneContext } from '../shell/scene.js';
import { readLevelAddress, writeLevelAddress } from './level-address.js';
import type { Recipe } from './level-address.js';
import { createMusicPlayer } from './music/music-player.js';
import type { MusicPlayer } from './music/music-player.js';
import { songLevel } from './song-level.js';

/** What a won level adds to the next one. */
const STEP_UP = { difficulty: 0.05, speed: 0.5 } as const;

/** FNV-1a, twice over. Two levels share a best score only if they are the same course. */
function fingerprint(level: Level): string {
  const text = writeLevelFile({ ...level, title: 'level' });
  const hashes = [0x811c9dc5, 0x01000193].map((hash) => {
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
    return (hash >>> 0).toString(16).padStart(8, '0');
  });
  return hashes.join('');
}

export class LevelSource {
  readonly music: MusicPlayer;
  /** Read-only outside, as are the next two. */
  level: Level;
  /** Names the level among the best scores. */
  key: string;
  recipe: Recipe;
  onChange: (level: Level) => void = () => {};

  constructor(private readonly context: SceneContext) {
    const { recipe, song } = readLevelAddress(context.address, (text) => context.notices.warn(text));
    this.recipe = recipe;
    this.music = createMusicPlayer(context, song);
    this.level = songLevel(this.music.song, recipe);
    this.key = fingerprint(this.level);
    this.updateAddress();
    // If this throws, the music player keeps the song that it had, so song and level always agree.
    this.music.onChange(() => this.rebuild());
  }

  change(changes: Partial<Recipe>): void {
    this.attempt(changes, () => this.rebuild());
  }

  /** Goes back to a built-in piece, if the song was a file. */
  changeSong({ bpm = this.music.song.bpm, beatCount = this.level.beats.length }): void {
    const tempo = clamp(bpm, PIECE_LIMITS.minBpm, PIECE_LIMITS.maxBpm);
    const choice = { bpm: tempo, beatCount: clamp(beatCount, PIECE_LIMITS.minBeats, maxBeatsAt(tempo)) };
    this.attempt({}, () => this.music.choosePiece(choice));
  }

  /** The next seed and the next built-in piece. After a win it is also a little harder and faster. */
  next(won: boolean): void {
    const { seed, difficulty, speed } = this.recipe;
    const raised = (value: number, name: keyof typeof STEP_UP): number =>
      won ? Math.min(LEVEL_LIMITS[name][1], Number((value + STEP_UP[name]).toFixed(3))) : value;
    const recipe = {
      seed: (seed + 1) >>> 0,
      difficulty: raised(difficulty, 'difficulty'),
      speed: raised(speed, 'speed'),
    };
    const { piece } = this.music.song;
    if (!piece) return this.change(recipe);
    const following = PIECE_NAMES[(PIECE_NAMES.indexOf(piece) + 1) % PIECE_NAMES.length];
    this.attempt(recipe, () => this.music.choosePiece({ piece: following }));
  }

  save(): void {
    const name = download(`${this.level.title}.level.json`, writeLevelFile(this.level), 'application/json');
    this.context.notices.flash(`Saved ${name}.`);
  }

  /** A JSON file is taken for a level, and any other for a song. Songs go first, so that a level can bring its own. */
  async open(files: readonly File[]): Promise<void> {
    const isLevel = ({ name, type }: File): boolean => /\.json$/i.test(name) || type === 'application/json';
    const [song, level] = [files.find((file) => !isLevel(file)), files.find(isLevel)];
    const unused = files.filter((file) => file !== song && file !== level).map(({ name }) => name);
    if (unused.length > 0)
      this.context.notices.warn(`One song and one level at a time: left out ${unused.join(', ')}.`);
    if (song) await this.music.open(song);
    if (level) await this.load(level).catch((error: unknown) => this.refuse(error));
  }

  private async load(file: File): Promise<void> {
    const level = readLevelFile(await readFileText(file, MAX_LEVEL_BYTES), file.name);
    const { seed, difficulty, speed, beats, title } = level;
    this.music.accompany(beats);
    this.recipe = { seed, difficulty, speed };
    this.take(level);
    writeLevelAddress(this.context.address, null, null);
    this.context.notices.flash(`Loaded “${title}”.`);
  }

  /** Runs `act` under a changed recipe. If it is refused, the old recipe stays and a notice says why. */
  private attempt(changes: Partial<Recipe>, act: () => void): void {
    const before = this.recipe;
    this.recipe = { ...before, ...changes };
    try {
      act();
    } catch (error) {
      this.recipe = before;
      this.refuse(error);
    }
  }

  private rebuild(): void {
    this.take(songLevel(this.music.song, this.recipe));
    this.updateAddress();
  }

  private take(level: Level): void {
    this.level = level;
    this.key = fingerprint(level);
    this.onChange(level);
    this.context.redraw();
  }

  private refuse(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.context.notices.warn(error.message);
  }

  private updateAddress(): void {
    const { piece, bpm, beats } = this.music.song;
    writeLevelAddress(this.context.address, this.recipe, piece && { piece, bpm, beatCount: beats.length });
  }
}
