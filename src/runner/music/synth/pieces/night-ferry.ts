/** Dark synthesiser music in F minor: a bass that never rests, a large snare, and a slow, singing line. */
import { BELL, BIG_SNARE, HAT, KICK, PLUCK, SYNTH_BASS } from '../instruments.js';
import { chords, joining, pattern, swelling, tune, withFill } from '../score.js';
import type { Piece } from '../score.js';
import { analogue, skin } from '../voices.js';
import { ONCE, TRANSITIONS } from './transitions.js';

const [Fm, Ab, Bbm, Cm] = chords('F2 Ab3 C4 F4', 'Ab1 Ab3 C4 Eb4', 'Bb1 Bb3 Db4 F4', 'C2 G3 C4 Eb4');
const [Csus, C, Db, Eb] = chords('C2 G3 C4 F4', 'C2 G3 C4 E4', 'Db2 Ab3 Db4 F4', 'Eb2 G3 Bb3 Eb4');

const STRINGS = analogue({ detune: [-0.007, -0.001, 0.006], cutoff: 950, attack: 0.25, release: 0.2 });
const BRASS = analogue({ detune: [-0.004, 0.004], cutoff: 1500, sweep: 2800, fall: 0.3, attack: 0.02, release: 0.08 });
const LEAD = analogue({
  detune: [0],
  hollow: 0.85,
  cutoff: 2600,
  sweep: 1500,
  fall: 0.2,
  damping: 0.9,
  attack: 0.012,
  release: 0.05,
  vibrato: 0.009,
});

const HEART = pattern('o...o...o...o...');
const HELD = pattern('C---------------');
const BACKBEAT = pattern('....x.......x...');
const WAKE = pattern('1.2.3.2.1.2.3.2.');

const VERSE = tune(
  'C6:6 Ab5:6 F5:4',
  'Ab5:6 F5:6 .:4',
  'Db6:6 Bb5:6 F5:4',
  'G5:6 Eb5:6 G5:4',
  'C6:6 Ab5:6 C6:4',
  'Db6:6 F6:6 .:4',
  'Db6:6 C6:2 Bb5:4 F5:4',
  'G5:12 .:4',
);

const CHORUS = tune(
  'Ab4:4 F5:6 Eb5:2 Db5:2 C5:2',
  'Bb4:6 G4:2 Bb4:4 Eb5:4',
  'C5:12 Ab4:2 Bb4:2',
  'C5:4 Eb5:4 C5:4 .:4',
  'Ab4:4 F5:6 G5:2 Ab5:4',
  'G5:6 F5:2 Eb5:4 Bb4:4',
  'F5:8 G5:4 F5:4',
  'E5:8 G5:4 E5:4',
);

export const NIGHT_FERRY: Piece = {
  swing: 0,
  chords: { verse: [Fm, Db, Bbm, Cm], build: [Bbm, C], chorus: [Db, Eb, Fm, Ab, Db, Eb, Csus, C], ending: [Fm] },
  parts: {
    ...TRANSITIONS,
    kick: {
      voice: KICK,
      level: 0.6,
      lines: {
        intro: HEART,
        breakdown: HEART,
        verse: pattern('x.......x.......', 'x.......x.o.....'),
        build: pattern('x...x...x...x...'),
        chorus: pattern('x...x...x...x...'),
        ending: ONCE,
      },
    },
    snare: {
      voice: BIG_SNARE,
      level: 0.42,
      send: 0.3,
      lines: { verse: BACKBEAT, build: BACKBEAT, chorus: withFill(BACKBEAT, pattern('....x.......x.ox')) },
    },
    highTom: {
      voice: skin(260, 156, 0.04, 0.09),
      level: 0.3,
      pan: -0.5,
      send: 0.3,
      lines: { build: withFill(() => [], pattern('......x.xx......')) },
    },
    lowTom: {
      voice: skin(180, 104, 0.04, 0.11),
      level: 0.3,
      pan: 0.5,
      send: 0.3,
      lines: { build: withFill(() => [], pattern('..........xx.xx.')) },
    },
    hat: {
      voice: HAT,
      level: 0.34,
      pan: 0.25,
      lines: {
        verse: pattern('x.o.x.o.x.o.x.o.'),
        build: swelling(pattern('xoxoxoxoxoxoxoxo')),
        chorus: pattern('xoxoxoxoxoxoxoxo'),
      },
    },
    bass: {
      voice: SYNTH_BASS,
      level: 0.29,
      ducks: true,
      lines: {
        verse: pattern('R-R-R-R-R-R-R-O-'),
        build: pattern('RRRRRRRRRRRRRRRR'),
        chorus: pattern('RRORRRORRRORRROR'),
        ending: pattern('R-------........'),
      },
    },
    strings: {
      voice: STRINGS,
      level: 0.062,
      pan: 'wide',
      send: 0.35,
      lines: { intro: HELD, breakdown: HELD, verse: HELD, build: HELD, chorus: HELD },
    },
    brass: {
      voice: BRASS,
      level: 0.085,
      pan: 'wide',
      send: 0.25,
      ducks: true,
      lines: { build: swelling(HELD), chorus: pattern('C-----C-------C-'), ending: pattern('C-------........') },
    },
    wake: {
      voice: PLUCK,
      level: 0.075,
      pan: 0.45,
      send: 0.6,
      lines: { intro: WAKE, breakdown: WAKE, build: WAKE, chorus: joining(pattern('1232123212321232')) },
    },
    bell: { voice: BELL, level: 0.22, pan: -0.25, send: 0.6, lines: { verse: VERSE, breakdown: VERSE } },
    lead: { voice: LEAD, level: 0.11, send: 0.45, lines: { chorus: CHORUS, ending: tune('F5:8 .:8') } },
  },
};
