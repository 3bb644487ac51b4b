/** Bright dance music in D major: a kick on every beat, the bass between them, and a wall of saws. */
import { BELL, CLAP, HAT, KICK, OPEN_HAT, PLUCK, SNARE, SYNTH_BASS } from '../instruments.js';
import { chords, joining, pattern, swelling, tune, withFill } from '../score.js';
import type { Piece } from '../score.js';
import { analogue } from '../voices.js';
import { ONCE, TRANSITIONS } from './transitions.js';

const [D, Em, G, A, Bm] = chords('D2 A3 D4 F#4', 'E2 B3 E4 G4', 'G1 B3 D4 G4', 'A1 A3 C#4 E4', 'B1 B3 D4 F#4');

const PAD = analogue({ detune: [-0.006, 0, 0.005], cutoff: 1300, attack: 0.08, release: 0.12 });
const STAB = analogue({ detune: [-0.009, -0.003, 0.004, 0.01], cutoff: 2400, sweep: 5000, fall: 0.09, release: 0.04 });
const LEAD = analogue({
  detune: [-0.005, 0, 0.005],
  hollow: 0.3,
  cutoff: 3200,
  sweep: 3500,
  fall: 0.12,
  decay: 1.2,
  release: 0.04,
  vibrato: 0.004,
});

const FLOOR = pattern('x...x...x...x...');
const PULSE = pattern('o...o...o...o...');
const HELD = pattern('C---------------');
const RIPPLE = pattern('1.23.12.3.21.32.');
const OFFBEAT = pattern('..R-..R-..R-..R-');

const VERSE = tune(
  'F#5:4 F#5:2 D5:4 B4:2 D5:2 E5:2',
  'D5:6 B4:2 .:8',
  'A4:4 A4:2 D5:4 E5:2 F#5:2 A5:2',
  'E5:8 .:8',
  'F#5:4 F#5:2 D5:4 B4:2 D5:2 F#5:2',
  'G5:6 B5:2 .:8',
  'A5:4 F#5:2 D5:4 E5:2 F#5:2 D5:2',
  'C#5:6 E5:2 .:8',
);

const CHORUS = tune(
  'B4:3 D5:3 G5:2 F#5:2 E5:2 D5:2 E5:2',
  'F#5:3 A5:3 F#5:2 D5:6 .:2',
  'C#5:3 E5:3 A5:2 G5:2 F#5:2 E5:2 C#5:2',
  'D5:3 F#5:3 D5:2 B4:6 .:2',
  'B4:3 D5:3 G5:2 F#5:2 E5:2 D5:2 E5:2',
  'F#5:3 A5:3 D6:2 A5:6 F#5:2',
  'G5:3 B5:3 G5:2 E5:4 F#5:2 G5:2',
  'A5:6 G5:2 E5:4 C#5:4',
);

export const UPDRAFT: Piece = {
  swing: 0,
  chords: { verse: [Bm, G, D, A], build: [Em, A], chorus: [G, D, A, Bm, G, D, Em, A], ending: [D] },
  parts: {
    ...TRANSITIONS,
    kick: {
      voice: KICK,
      level: 0.62,
      lines: { intro: PULSE, breakdown: PULSE, verse: FLOOR, build: FLOOR, chorus: FLOOR, ending: ONCE },
    },
    clap: {
      voice: CLAP,
      level: 0.5,
      send: 0.25,
      lines: { verse: joining(pattern('....x.......x...')), chorus: pattern('....x.......x...') },
    },
    roll: {
      voice: SNARE,
      level: 0.3,
      send: 0.2,
      lines: { build: swelling(withFill(pattern('x.x.x.x.x.x.x.x.'), pattern('x.x.x.x.xxxxxxxx'))) },
    },
    hat: {
      voice: HAT,
      level: 0.4,
      pan: 0.3,
      lines: {
        intro: pattern('..o...o...o...o.'),
        verse: pattern('..x...x...x...xo'),
        chorus: pattern('oo.ooo.ooo.ooo.o'),
      },
    },
    openHat: { voice: OPEN_HAT, level: 0.26, pan: -0.2, lines: { chorus: pattern('..x...x...x...x.') } },
    bass: {
      voice: SYNTH_BASS,
      level: 0.32,
      lines: {
        verse: OFFBEAT,
        build: withFill(OFFBEAT, pattern('..R-..R-........')),
        chorus: pattern('..R-..RO..R-..RO', '..R-..RO..R-.FO-'),
        ending: pattern('R-----..........'),
      },
    },
    pad: {
      voice: PAD,
      level: 0.065,
      pan: 'wide',
      send: 0.3,
      ducks: true,
      lines: { intro: HELD, breakdown: HELD, verse: HELD, build: HELD, chorus: HELD },
    },
    stabs: {
      voice: STAB,
      level: 0.085,
      pan: 'wide',
      send: 0.2,
      lines: {
        build: swelling(pattern('C.C.C.C.C.C.C.C.')),
        chorus: pattern('C-.C-.C-..C-.C-.'),
        ending: pattern('C-----..........'),
      },
    },
    ripple: {
      voice: PLUCK,
      level: 0.085,
      pan: -0.4,
      send: 0.5,
      lines: { intro: RIPPLE, breakdown: RIPPLE, verse: RIPPLE, build: pattern('1231231231231232') },
    },
    bell: { voice: BELL, level: 0.24, pan: 0.2, send: 0.45, lines: { verse: VERSE, breakdown: VERSE } },
    lead: { voice: LEAD, level: 0.165, send: 0.4, lines: { chorus: CHORUS, ending: tune('D5:6 .:10') } },
  },
};
