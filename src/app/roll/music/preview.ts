/** Plays the song with a click on each beat while the game waits, so that the beats can be checked by ear. */
import type { Playback } from '../../shell/playback.js';
import { frameTime } from './synced-playback.js';
import type { SyncedPlayback } from './synced-playback.js';
import type { EffectPlayer } from './effect-player.js';
import type { SongSelection } from './song-selection.js';
import { nextBeat } from './song.js';

/** In seconds. Clicks are handed to the audio thread this far ahead, which outlasts a slow frame. */
const CLICKS_AHEAD = 0.2;

export interface PreviewParts {
  readonly playback: Pick<Playback, 'paused'>;
  readonly selection: SongSelection;
  readonly synced: SyncedPlayback;
  readonly effects: EffectPlayer;
  /** Runs on each frame and at the end. */
  readonly show: () => void;
}

export class Preview {
  active = false;
  /** Off while the person taps, as the old beats would lead them astray. */
  clicks = true;
  /** The page's time, in milliseconds, at which the song would have begun. */
  private origin = 0;
  private clickedTo = 0;
  private frame = 0;
  private wasPaused = false;

  constructor(private readonly parts: PreviewParts) {}

  /** The place in the song that is heard at a time of the page, such as an event's. */
  timeAt(pageTime = frameTime()): number {
    return (pageTime - this.origin) / 1000;
  }

  playFrom(wanted: number): void {
    const time = Math.max(0, wanted);
    const { playback } = this.parts;
    this.origin = frameTime() - 1000 * time;
    this.clickedTo = time;
    if (this.active) return;
    [this.active, this.wasPaused, playback.paused] = [true, playback.paused, true];
    this.tick();
  }

  stop(): void {
    if (!this.active) return;
    const { playback, synced, show } = this.parts;
    this.active = false;
    cancelAnimationFrame(this.frame);
    synced.stop();
    playback.paused &&= this.wasPaused;
    show();
  }

  private tick(): void {
    const { playback, selection, synced, show } = this.parts;
    if (!playback.paused) return this.stop();
    if (this.timeAt() >= selection.song.duration) this.playFrom(0);
    synced.follow(selection.sound?.buffer ?? null, this.timeAt(), 1);
    this.scheduleClicks();
    this.frame = requestAnimationFrame(() => this.tick());
    show();
  }

  private scheduleClicks(): void {
    const { selection, synced, effects } = this.parts;
    const { beats } = selection.song;
    const { played } = synced;
    if (played === null) return;
    const from = Math.max(this.clickedTo, played);
    this.clickedTo = played + CLICKS_AHEAD;
    for (let i = nextBeat(beats, from); this.clicks && beats[i] < this.clickedTo; i++) {
      effects.play('click', { when: synced.timeOf(beats[i]) ?? 0 });
    }
  }
}
