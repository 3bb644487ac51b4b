import { expect, test, vi } from 'vitest';
import { LevelSource } from './level-source.js';

// The real selection, without its panel and its workers.
vi.mock('./music/sound-loading.js', () => ({ renderSound: () => new Promise(() => {}) }));
vi.mock('./music/music-player.js', async () => {
  const { SongSelection } = await import('./music/song-selection.js');
  return {
    createMusicPlayer(context, first) {
      const selection = new SongSelection(context, first);
      return Object.assign(selection, { onChange: (listener) => selection.listeners.push(listener) });
    },
  };
});

test('a song of which no level can be made is refused, so song and level still agree', () => {
  const warn = vi.fn<(text: string) => void>();
  const address = { get: () => null, set() {}, choice: (_name, _choices, fallback) => fallback };
  const source = new LevelSource({ address, notices: { warn }, redraw() {} } as any);
  const [{ level }, { song }] = [source, source.music];
  const recipe = (source.recipe = { ...source.recipe, speed: 99 });
  source.changeSong({ bpm: 90 });
  source.next(false);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('speed')], [expect.stringContaining('speed')]]);
  expect(source.music.song).toBe(song);
  expect(source.level).toBe(level);
  expect(source.recipe).toBe(recipe);
});
