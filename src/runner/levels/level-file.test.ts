import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createWorld } from '../../physics/create-world.js';
import { InputError } from '../../core/input-error.js';
import { NO_INPUT, RunnerGame } from '../game.js';
import { playToEnd } from '../pilot.js';
import { generateLevel } from './generate.js';
import { levelKey, MAX_LEVEL_BYTES, readLevelFile, writeLevelFile } from './level-file.js';

const sample = readFileSync(new URL('level-v1.json', import.meta.url), 'utf8');

describe('the level file', () => {
  it('reads and plays version 1', async () => {
    const game = new RunnerGame(await createWorld(), readLevelFile(sample, 'a.json'));
    playToEnd(game, { decide: () => NO_INPUT });
    expect([game.level.title, game.status, game.gems, game.checkpoint]).toEqual(['One of each', 'finished', 2, 1]);
  });

  it('takes the title of a version 1 level for its song, if it is the name of one', () => {
    expect(readLevelFile(sample, 'a.json').music).toBeUndefined();
    const level = readLevelFile(sample.replace('One of each', 'My Song.MP3'), 'a.json');
    expect(level.music).toEqual({ kind: 'song', name: 'My Song.MP3', offset: 0 });
    expect(readLevelFile(writeLevelFile(level), 'a.json')).toEqual(level);
  });

  it('keeps the music of version 2, and the key under which version 1 stored its best score', () => {
    const level = readLevelFile(readFileSync(new URL('level-v2.json', import.meta.url), 'utf8'), 'a.json');
    expect(readLevelFile(writeLevelFile(level), 'a.json').music).toEqual({
      kind: 'song',
      name: 'one.ogg',
      fingerprint: '0123456789abcdef',
      seconds: 4,
      offset: 0.06,
    });
    expect([level, readLevelFile(sample, 'a.json')].map(levelKey)).toEqual(['a4b5d11b464a179d', 'a4b5d11b464a179d']);
  });

  it('reads a byte order mark, CRLF and other letter case like a clean file', () => {
    const saved = `\uFEFF${sample.replaceAll('\n', '\r\n').replaceAll('"gem"', '" Gem"')}`;
    expect(readLevelFile(saved, 'a.json')).toEqual(readLevelFile(sample, 'a.json'));
  });

  it.each([
    { title: '<b>"é"\n</b>' },
    { count: 1 },
    { beats: [0, 0.001, 1800], speed: 15 },
    { bpm: 30, count: 901, speed: 5, difficulty: 0 },
    { bpm: 230, count: 6900, speed: 5, difficulty: 1 },
    { bpm: 400, count: 10_000, speed: 15, difficulty: 1 },
  ])('gives back the level that was written: %j', (options) => {
    const level = generateLevel(options);
    expect(JSON.stringify(readLevelFile(writeLevelFile(level), 'a.json').pieces)).toBe(JSON.stringify(level.pieces));
    expect(readLevelFile(writeLevelFile(level), 'a.json')).toMatchObject({ ...level, pieces: expect.anything() });
  });

  it.each<[string, (file: any) => unknown]>([
    ['format', (file) => (file.format = 'skyroll-track')],
    ['newer Skyroll', (file) => (file.version = 3)],
    ['music.piece', (file) => (file.music = { kind: 'built-in', piece: 'polka' })],
    ['music.offset', (file) => (file.music = { kind: 'song', name: 'a.mp3', offset: 60 })],
    ['speed', (file) => (file.speed = 50)],
    ['beats[2]', (file) => (file.beats[2] = 0.5)],
    ['loudness must have one value', (file) => file.loudness.pop()],
    ['pieces[1].kind', (file) => (file.pieces[1].kind = 'coin')],
    ['pieces[0].halfExtents', (file) => (file.pieces[0].halfExtents[1] = 0)],
    ['pieces[3].landing', (file) => delete file.pieces[3].landing],
    ['checkpoints[1].position[2] must be speed × time', (file) => (file.checkpoints[1].time = 2)],
    ['checkpoints[0] must have a platform', (file) => file.pieces.shift()],
    ['finish must come after', (file) => file.checkpoints.push(file.finish)],
    ['finish.time', (file) => (file.beats[6] = 4)],
    ['near one spot', (file) => file.pieces.push(...Array(100).fill(file.pieces[0]))],
    ['over the limit', (file) => (file.title = 'x'.repeat(MAX_LEVEL_BYTES))],
  ])('names the fault: %s', (cause, spoil) => {
    const file = JSON.parse(sample);
    spoil(file);
    const read = () => readLevelFile(JSON.stringify(file), 'a.json');
    expect(read).toThrow(InputError);
    expect(read).toThrow('a.json: ');
    expect(read).toThrow(cause);
  });
});
