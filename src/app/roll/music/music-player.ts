/** The game's music: which song is on, its sound, and the panel that changes it. */
import { PIECE_NOTES } from '../../../runner/music/synth/arrangement.js';
import type { EffectName } from '../../../runner/music/synth/effects.js';
import type { Action } from '../../input/actions.js';
import { toolButton } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import type { SceneContext } from '../../shell/scene.js';
import { muteAction } from '../../sound/sound-controls.js';
import { SyncedPlayback } from './synced-playback.js';
import { EffectPlayer } from './effect-player.js';
import { createMusicPanel } from './music-panel.js';
import { Preview } from './preview.js';
import { SongSelection } from './song-selection.js';
import type { PieceChoice } from './song-selection.js';

export type Effect = Exclude<EffectName, 'click'>;

export interface MusicPlayer {
  readonly selection: SongSelection;
  /** As `SongSelection.open`, with the drawer showing progress. A refusal is a warning, and the song stays. */
  open(file: File, forLevel: boolean): Promise<void>;
  showDrawer(): void;
  /**
   * Call it each frame. `time` is the moment on show, on the level's clock; it may be negative, and may jump.
   * `rate` is game seconds for each real second. If the calls stop, so does the sound.
   */
  follow(time: number, playing: boolean, rate: number): void;
  /** `strength`, from 0 to 1, is how hard the ball lands. Gems in quick succession climb a scale. */
  effect(name: Effect, strength?: number): void;
  /** What opens the drawer. */
  readonly actions: readonly Action[];
  /** For `AppScene.tools`. */
  readonly tools: readonly Widget[];
  /** For `AppScene.overlay`. */
  readonly drawer: Widget;
  state(): Record<string, unknown>;
}

export function createMusicPlayer(context: SceneContext, first: PieceChoice = {}): MusicPlayer {
  const { playback, notices, speaker } = context;
  speaker.use();
  const [synced, effects] = [new SyncedPlayback(speaker), new EffectPlayer(speaker)];
  const selection = new SongSelection(context, first);
  const preview: Preview = new Preview({ playback, selection, synced, effects, show: () => panel.refresh() });
  let gameTime = 0;
  const playhead = (): number => (preview.active ? preview.timeAt() : gameTime);

  const mute = muteAction(context);
  const toggle: Action = { label: 'Music', group: 'Panels', keys: ['KeyB'], run: () => panel.toggle() };
  const panel = createMusicPanel({ notices, selection, preview, speaker, mute, playhead });

  return {
    selection,
    open: (file, forLevel) => panel.take(file, forLevel),
    showDrawer() {
      if (!panel.isOpen()) panel.toggle();
    },
    follow(time, playing, rate) {
      gameTime = time + selection.song.countIn;
      if (preview.active) return;
      if (playing && !playback.paused) synced.follow(selection.sound?.buffer ?? null, gameTime, rate);
      else synced.stop();
    },
    effect(name, strength) {
      const { piece } = selection.song;
      // Time that is pushed on by hand would sound all its events at once.
      if (!playback.paused) effects.play(name, { strength, key: piece ? PIECE_NOTES[piece].key : 0 });
    },
    actions: [toggle],
    tools: [toolButton(toggle, 'music', () => panel.isOpen())],
    drawer: panel,
    state: () => ({
      ...structuredClone(selection.song),
      ready: selection.sound !== null,
      reading: selection.reading?.name ?? null,
      previewing: preview.active,
      playhead: playhead(),
      heard: synced.heard,
      cues: synced.cues,
      muted: speaker.muted,
      volume: speaker.volume,
    }),
  };
}
