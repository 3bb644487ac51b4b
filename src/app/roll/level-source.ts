/** Where the level comes from: a recipe and the jukebox's song, or a file. */
import { clamp } from '../../math/scalar.js';
import { InputError } from '../../physics/input-error.js';
import type { Level } from '../../runner/level.js';
import { generateLevel } from '../../runner/levels/generate.js';
import { MAX_LEVEL_BYTES, readLevelFile, writeLevelFile } from '../../runner/levels/level-file.js';
import { LEVEL_LIMITS } from '../../runner/levels/level-options.js';
import { maxBeatsAt, PIECE_LIMITS, PIECE_NAMES } from '../../runner/music/synth/arrangement.js';
import { download } from '../shell/download.js';
import { readFileText } from '../shell/file-drop.js';
import type { SceneContext } from '../shell/scene.js';
import { readLevelAddress, writeLevelAddress } from './level-address.js';
import type { Recipe } from './level-address.js';
import { createJukebox } from './music/jukebox.js';
import type { Jukebox } from './music/jukebox.js';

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
  readonly jukebox: Jukebox;
  /** Read-only outside, as are the next two. */
  level: Level;
  /** Names the level among the best scores. */
  key: string;
  recipe: Recipe;
  onChange: (level: Level) => void = () => {};

  constructor(private readonly context: SceneContext) {
    const { recipe, song } = readLevelAddress(context.address, (text) => context.notices.warn(text));
    this.recipe = recipe;
    this.jukebox = createJukebox(context, song);
    this.level = this.generate();
    this.key = fingerprint(this.level);
    this.updateAddress();
    this.jukebox.onChange(() => this.change({}));
  }

  change(changes: Partial<Recipe>): void {
    const before = this.recipe;
    this.recipe = { ...before, ...changes };
    try {
      this.take(this.generate());
      this.updateAddress();
    } catch (error) {
      this.recipe = before;
      this.refuse(error);
    }
  }

  /** Goes back to a built-in piece, if the song was a file. */
  changeSong({ bpm = this.jukebox.song.bpm, beatCount = this.level.beats.length }): void {
    const tempo = clamp(bpm, PIECE_LIMITS.minBpm, PIECE_LIMITS.maxBpm);
    this.jukebox.choosePiece({ bpm: tempo, beatCount: clamp(beatCount, PIECE_LIMITS.minBeats, maxBeatsAt(tempo)) });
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
    const { piece } = this.jukebox.song;
    if (!piece) return this.change(recipe);
    this.recipe = recipe;
    this.jukebox.choosePiece({ piece: PIECE_NAMES[(PIECE_NAMES.indexOf(piece) + 1) % PIECE_NAMES.length] });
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
    if (song) await this.jukebox.open(song);
    if (level) await this.load(level).catch((error: unknown) => this.refuse(error));
  }

  private async load(file: File): Promise<void> {
    const level = readLevelFile(await readFileText(file, MAX_LEVEL_BYTES), file.name);
    const { seed, difficulty, speed, beats, title } = level;
    this.jukebox.accompany(beats);
    this.recipe = { seed, difficulty, speed };
    this.take(level);
    writeLevelAddress(this.context.address, null, null);
    this.context.notices.flash(`Loaded “${title}”.`);
  }

  private generate(): Level {
    const { beats, loudness, piece, title } = this.jukebox.song;
    return generateLevel({ ...this.recipe, beats, loudness, ...(!piece && title !== '' && { title }) });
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
    const { piece, bpm, beats } = this.jukebox.song;
    writeLevelAddress(this.context.address, this.recipe, piece && { piece, bpm, beatCount: beats.length });
  }
}
