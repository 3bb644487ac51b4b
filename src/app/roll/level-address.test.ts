import { expect, test } from 'vitest';
import { Address } from '../shell/address.js';
import { readLevelAddress, writeLevelAddress } from './level-address.js';

function read(search: string) {
  const warnings: string[] = [];
  const warn = (text: string): void => void warnings.push(text);
  return { ...readLevelAddress(new Address(search, warn, () => {}), warn), warnings };
}

test('a level survives the trip through the address', () => {
  const recipe = { seed: 0, difficulty: 0.85, speed: 12.5 };
  const song = { piece: 'night-ferry', bpm: 97.5, beatCount: 200 } as const;
  let search = '';
  const address = new Address(search, expect.unreachable, (written) => (search = written));
  writeLevelAddress(address, recipe, song);
  expect(read(search)).toEqual({ recipe, song, warnings: [] });
});

test.each(['seed=1.5', 'seed=-1', 'seed=0x10', 'bpm=fast', 'bpm=201', 'beats=1e9', 'speed=Infinity', 'difficulty=2'])(
  '%s gives the default level and one notice',
  (query) => {
    const [name, value] = query.split('=');
    expect(read(`?${query}`)).toEqual({ ...read(''), warnings: [expect.stringMatching(`^${name} must .*“${value}”`)] });
  },
);
