/** Where the level comes from: a recipe and the music player's song, or a file. */
import { clamp } from '../../core/math/scalar.js';
import { InputError } from '../../core/input-error.js';
import type { Level } from '../../runner/level.js';
import { levelKey, MAX_LEVEL_BYTES, readLevelFile, writeLevelFile } from '../../runner/levels/level-file.js';
import { LEVEL_LIMITS } from '../../runner/levels/level-options.js';
import { maxBeatsAt, PIECE_LIMITS, PIECE_NAMES } from '../../runner/music/synth/arrangement.js';
import type { Draft } from '../drafts/draft.js';
import { download } from '../shell/download.js';
import { readFileText } from '../shell/file-drop.js';
import type { SceneContext } from '../shell/scene.js';
import { namesLevel, readLevelAddress, writeLevelAddress } from './level-address.js';
import type { Recipe } from './level-address.js';
import { createMusicPlayer } from './music/music-player.js';
import type { MusicPlayer } from './music/music-player.js';
import type { Song } from './music/song.js';
import { RUNNER_DRAFT } from './runner-draft.js';
import type { RunnerDraft } from './runner-draft.js';
import { songLevel } from './song-level.js';

/** What a won level adds to the next one. */
const STEP_UP = { difficulty: 0.05, speed: 0.5 } as const;

/** What would be lost with the level. */
interface Work {
  /** Whether the level came whole from a file or a draft, so that the recipe may not make it again. */
  readonly loaded: boolean;
  readonly corrected: boolean;
  readonly song: File | null;
}

async function readLevel(file: File): Promise<Level> {
  return readLevelFile(await readFileText(file, MAX_LEVEL_BYTES), file.name);
}

export class LevelSource {
  readonly music: MusicPlayer;
  /** Read-only outside, as are the next two. */
  level: Level;
  /** Names the level among the best scores. */
  key: string;
  recipe: Recipe;
  onChange: (level: Level) => void = () => {};
  private draft?: Draft<RunnerDraft>;
  /** `null` for a generated level with a built-in piece, which the address holds. */
  private work: Work | null = null;

  private constructor(private readonly context: SceneContext) {
    const { recipe, song } = readLevelAddress(context.address, (text) => context.notices.warn(text));
    this.recipe = recipe;
    this.music = createMusicPlayer(context, song);
    this.level = songLevel(this.song, recipe);
    this.key = levelKey(this.level);
    // If this throws, the selection keeps the song that it had, so song and level always agree.
    this.music.selection.onChange = () => this.rebuild();
    this.music.selection.onAttach = () => {
      this.level = { ...this.level, music: this.song.reference };
      this.keep(this.work?.loaded ?? true);
    };
  }

  /** With the level that the address names, or else the one that was being worked on. */
  static async start(context: SceneContext): Promise<LevelSource> {
    const isNamed = namesLevel(context.address);
    const source = new LevelSource(context);
    const draft = await context.drafts.open<RunnerDraft>({
      ...RUNNER_DRAFT,
      capture: () =>
        source.work && { title: source.level.title, level: writeLevelFile(source.level), song: source.work.song },
      restore: (kept) => source.restore(kept),
    });
    if (draft.kept && !isNamed) source.attempt({}, () => source.restore(draft.kept!));
    if (!source.work) {
      draft.discard();
      source.updateAddress();
    }
    source.draft = draft;
    return source;
  }

  get song(): Song {
    return this.music.selection.song;
  }

  change(changes: Partial<Recipe>): void {
    this.attempt(changes, () => this.rebuild());
  }

  /** Goes back to a built-in piece, if the song was a file. */
  changeSong({ bpm = this.song.bpm, beatCount = this.level.beats.length }): void {
    const tempo = clamp(bpm, PIECE_LIMITS.minBpm, PIECE_LIMITS.maxBpm);
    const choice = { bpm: tempo, beatCount: clamp(beatCount, PIECE_LIMITS.minBeats, maxBeatsAt(tempo)) };
    this.attempt({}, () => this.music.selection.choosePiece(choice));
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
    const { piece } = this.song;
    if (!piece) return this.change(recipe);
    const following = PIECE_NAMES[(PIECE_NAMES.indexOf(piece) + 1) % PIECE_NAMES.length];
    this.attempt(recipe, () => this.music.selection.choosePiece({ piece: following }));
  }

  save(): void {
    const name = download(`${this.level.title}.level.json`, writeLevelFile(this.level), 'application/json');
    this.context.notices.flash(`Saved ${name}.`);
  }

  /** A JSON file is taken for a level, and any other for a song. A song that comes with a level is that level's. */
  async open(files: readonly File[]): Promise<void> {
    const isLevel = ({ name, type }: File): boolean => /\.json$/i.test(name) || type === 'application/json';
    const file = files.find(isLevel);
    const level = file && (await readLevel(file).catch((error: unknown) => this.refuse(error)));
    const song = level?.music?.kind === 'built-in' ? undefined : files.find((other) => !isLevel(other));
    const { notices } = this.context;
    const unused = files.filter((other) => other !== song && other !== file).map(({ name }) => name);
    if (unused.length > 0) notices.warn(`One level and its song at a time: left out ${unused.join(', ')}.`);
    if (!level) return song && this.music.open(song, false);
    this.draft?.discard();
    notices.flash(`Loaded “${level.title}”.`);
    await this.load(level, song ?? null, file.name);
  }

  private restore({ title, level, song }: RunnerDraft): void {
    void this.load(readLevelFile(level, title), song, title);
  }

  /** The level is in place at once, and its song joins in when it has been read. */
  private async load(level: Level, song: File | null, name: string): Promise<void> {
    const { selection } = this.music;
    const { seed, difficulty, speed } = level;
    selection.accompany(level);
    this.recipe = { seed, difficulty, speed };
    // A level that names no music is not bound to the piece that happens to be on.
    this.take(this.song.piece ? level : { ...level, music: this.song.reference });
    this.keep(true, song);
    if (song && song !== selection.file) await this.music.open(song, true);
    if (!this.song.missing || selection.reading) return;
    this.music.showDrawer();
    this.context.notices.warn(`${name}: this level needs its song, ${this.song.title}. Drop that file on the page.`);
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
    const { song, work } = this;
    const level = songLevel(song, this.recipe);
    // Another seed or correction on the same song loses nothing that its control cannot bring back.
    if (work && (work.loaded || work.song !== this.music.selection.file || (work.corrected && !song.corrected)))
      this.draft?.discard();
    this.take(level);
    this.keep(false);
  }

  private take(level: Level): void {
    this.level = level;
    this.key = levelKey(level);
    this.onChange(level);
    this.context.redraw();
  }

  /** `awaited` is the level's song, if that is still being read. */
  private keep(loaded: boolean, awaited: File | null = null): void {
    const { piece, corrected } = this.song;
    const song = awaited ?? this.music.selection.file;
    this.work = loaded || !piece ? { loaded, corrected, song } : null;
    this.draft?.changed();
    this.updateAddress();
  }

  private refuse(error: unknown): undefined {
    if (!(error instanceof InputError)) throw error;
    this.context.notices.warn(error.message);
  }

  private updateAddress(): void {
    const { piece, bpm, beats } = this.song;
    if (this.work || !piece) writeLevelAddress(this.context.address, null, null);
    else writeLevelAddress(this.context.address, this.recipe, { piece, bpm, beatCount: beats.length });
  }
}
