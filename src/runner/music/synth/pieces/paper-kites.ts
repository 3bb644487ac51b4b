/** A swung tune in G major for marimba, electric piano and a small drum kit. */
import { ELECTRIC_PIANO, FINGER_BASS, KICK, MARIMBA, OPEN_HAT, SHAKER, SNARE, WOOD_BLOCK } from '../instruments.js';
import { chords, pattern, swelling, tune, withFill } from '../score.js';
import type { Piece } from '../score.js';
import { analogue } from '../voices.js';
import { ONCE, TRANSITIONS } from './transitions.js';

const [G, Am, Bm] = chords('G1 G3 B3 D4 F#4', 'A1 G3 A3 C4 E4', 'B1 A3 B3 D4 F#4');
const [C, D7, Em, E7] = chords('C2 G3 B3 C4 E4', 'D2 F#3 A3 C4 E4', 'E2 G3 B3 D4 E4', 'E2 G#3 B3 D4 E4');

const FLUTE = analogue({ detune: [0], hollow: 1, cutoff: 1700, attack: 0.025, release: 0.03, vibrato: 0.006 });
const ORGAN = analogue({ detune: [-0.002, 0.002], hollow: 1, cutoff: 1900, attack: 0.01, release: 0.025 });

const TICK = pattern('x...x...x...x...');
const SPARSE = pattern('C-----C---------');
const COMP = pattern('C--...C-..C-....', 'C--...C-...C--..');
const STRING_OF_BOWS = pattern('1..2..4.3...2...');

const VERSE = tune(
  'E5:2 G5:1 E5:1 .:2 B5:2 G5:4 E5:2 G5:2',
  'F#5:3 D5:3 B4:2 .:6 D5:2',
  'C5:2 E5:1 C5:1 .:2 G5:2 E5:4 C5:2 E5:2',
  'D5:3 F#5:3 A5:2 .:8',
  'E5:2 G5:1 E5:1 .:2 B5:2 C6:4 B5:2 G5:2',
  'A5:3 F#5:3 D5:2 .:6 F#5:2',
  'G5:2 E5:2 C5:2 E5:2 A5:3 G5:3 E5:2',
  'F#5:3 E5:3 D5:2 .:8',
);

const CHORUS = tune(
  'D5:2 G5:2 B5:3 A5:1 G5:2 B5:4 G5:2',
  'E5:3 G5:3 B5:2 .:2 B5:1 A5:1 G5:2 E5:2',
  'C5:2 E5:2 A5:3 G5:1 E5:2 A5:4 G5:2',
  'F#5:3 A5:3 D5:4 .:2 E5:2 F#5:2',
  'D5:2 F#5:2 B5:3 A5:1 F#5:2 D6:4 B5:2',
  'G#5:3 B5:3 E5:4 .:2 F#5:2 G#5:2',
  'A5:3 C6:3 E5:2 G5:3 E5:1 C5:2 E5:2',
  'D5:3 F#5:3 A5:4 C6:2 A5:2 F#5:2',
);

export const PAPER_KITES: Piece = {
  swing: 0.26,
  chords: { verse: [C, Bm, Am, D7], build: [Am, D7], chorus: [G, Em, Am, D7, Bm, E7, Am, D7], ending: [G] },
  parts: {
    ...TRANSITIONS,
    kick: {
      voice: KICK,
      level: 0.55,
      lines: {
        verse: pattern('x.......x.o.....'),
        build: TICK,
        chorus: pattern('x.....o.x.......', 'x.....o.x.o....o'),
        ending: ONCE,
      },
    },
    block: {
      voice: WOOD_BLOCK,
      level: 0.36,
      pan: -0.3,
      send: 0.1,
      lines: { intro: TICK, breakdown: TICK, verse: pattern('....x.......x...') },
    },
    snare: {
      voice: SNARE,
      level: 0.48,
      send: 0.12,
      lines: {
        build: swelling(withFill(pattern('x..ox..ox..ox.xo'), pattern('x.oox.ooxoxoxxxx'))),
        chorus: pattern('....x....o..x...', '....x..o....x..o'),
      },
    },
    shaker: {
      voice: SHAKER,
      level: 0.28,
      pan: 0.4,
      lines: {
        intro: pattern('..o...o...o...oo'),
        breakdown: pattern('..o...o...o...oo'),
        verse: pattern('x.oox.oox.oox.oo'),
        chorus: pattern('xoxoxoxoxoxoxoxo'),
      },
    },
    openHat: { voice: OPEN_HAT, level: 0.22, pan: -0.3, lines: { chorus: pattern('......x.......x.') } },
    bass: {
      voice: FINGER_BASS,
      level: 0.25,
      lines: {
        verse: pattern('R--...R.F--.....', 'R--...R.F--...O.'),
        build: pattern('R-.RR-.RF-.FO-F-'),
        chorus: pattern('R--R..O.F--.R-F-', 'R--R..O.F-.FO-F-'),
        ending: pattern('R-------........'),
      },
    },
    piano: {
      voice: ELECTRIC_PIANO,
      level: 0.085,
      pan: -0.3,
      send: 0.25,
      lines: {
        intro: SPARSE,
        breakdown: SPARSE,
        verse: COMP,
        build: pattern('C-.C-.C-C-.C-.C-'),
        chorus: COMP,
        ending: pattern('C-------........'),
      },
    },
    organ: { voice: ORGAN, level: 0.04, pan: 'wide', send: 0.15, lines: { chorus: pattern('..C...C...C...C-') } },
    bows: {
      voice: MARIMBA,
      level: 0.13,
      pan: 0.35,
      send: 0.3,
      lines: { intro: STRING_OF_BOWS, build: swelling(pattern('1.2.3.4.1.2.3.4.')) },
    },
    marimba: {
      voice: MARIMBA,
      level: 0.27,
      pan: 0.2,
      send: 0.25,
      lines: { verse: VERSE, chorus: CHORUS, ending: tune('G5:8 .:8') },
    },
    flute: {
      voice: FLUTE,
      level: 0.08,
      pan: -0.1,
      send: 0.35,
      lines: { breakdown: VERSE, chorus: CHORUS, ending: tune('G5:8 .:8') },
    },
  },
};
