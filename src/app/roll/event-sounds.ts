import type { RunnerEvent } from '../../runner/game.js';
import type { Effect, MusicPlayer } from './music/music-player.js';

const SOUNDS: Readonly<Record<RunnerEvent['type'], Effect | null>> = {
  jump: 'jump',
  land: 'land',
  gem: 'gem',
  pad: 'pad',
  checkpoint: 'checkpoint',
  crashed: 'crash',
  fell: 'crash',
  finished: 'finish',
  beat: null,
};
/** In m/s: the landing that sounds loudest. */
const LOUDEST_LANDING = 8;

export function soundEvent(music: MusicPlayer, event: RunnerEvent): void {
  const sound = SOUNDS[event.type];
  if (sound) music.effect(sound, event.type === 'land' ? Math.min(1, event.speed / LOUDEST_LANDING) : 1);
}
