/** Chooses what a lap is made of, and in what order. */
import type { Random } from '../../core/math/random.js';
import { TAU, clamp, lerp, radians } from '../../core/math/scalar.js';
import { PIECE_KINDS } from '../pieces/piece-kinds.js';
import type { Hand } from '../pieces/piece-shapes.js';
import { STRETCHES } from './stretches.js';
import type { Stretch, StretchKind, Style } from './stretches.js';

export type Part = Stretch & { readonly kind: StretchKind };

export interface Recipe {
  readonly style: Style;
  readonly parts: readonly Part[];
  /** In radians: what the turns of a lap add up to. None makes a figure of eight. */
  readonly winding: number;
}

const EXTRAS: readonly StretchKind[] = [
  ...PIECE_KINDS,
  'hills',
  'spiral',
  'ceiling',
  'half-pipe',
  'tube',
  'pipe',
] as const;
/** In metres: the laps between which pieces grow to full size, and the shortest that can cross itself. */
const [CRAMPED, ROOMY] = [550, 1300];
const SHORTEST_CROSSING = 900;
/** The share of a lap that pieces at their smallest may take. The rest is slack with which to close it. */
const FILL = 0.74;
/** A kind comes twice only while the lap is emptier than this, so that small pieces do not crowd out large ones. */
const REPEAT_FILL = 0.5;
/** In metres of slack, for each plain bend. */
const SLACK_PER_BEND = 125;

/** How many times a lap turns round: 0 is a figure of eight, 1 a ring, and 2 a ring with a smaller one inside. */
export function drawTurns(random: Random, length: number): number {
  return length < SHORTEST_CROSSING ? 1 : random.pick([0, 0, 0, 1, 1, 1, 2]);
}

export function drawRecipe(random: Random, length: number, turns: number): Recipe {
  const room = clamp((length - CRAMPED) / (ROOMY - CRAMPED), 0, 1);
  const style = {
    width: Math.round(random.range(11, lerp(16, 21, room))),
    curl: radians(random.pick([0, 0, 0, 50, 90])),
    bank: radians(random.range(25, 50)),
    room,
  };
  const way = random.pick<Hand>([1, -1]);
  const make = (kind: StretchKind): Part => {
    const hand = kind === 'wall-ride' && turns > 0 && random.next() > room / 3 ? way : random.pick<Hand>([1, -1]);
    return { kind, ...STRETCHES[kind](random, style, hand) };
  };

  // Any three kinds of piece include a loop or a corkscrew, so every lap goes upside down.
  const pieces = shuffled(random, PIECE_KINDS).slice(1).map(make);
  for (const extra of shuffled(random, EXTRAS).map(make)) {
    const repeated = pieces.some(({ kind }) => kind === extra.kind);
    if (shortestOf([...pieces, extra]) <= (repeated ? REPEAT_FILL : FILL) * length) pieces.push(extra);
  }
  const first = make('start');
  const parts = shuffled(random, pieces);
  const bends = Math.round((length - shortestOf([first, ...parts])) / SLACK_PER_BEND + random.range(0, 1));
  for (let i = 0; i < bends; i++) parts.splice(random.below(parts.length + 1), 0, make('bend'));
  const spirals = parts.reduce((sum, part) => sum + (part.kind === 'spiral' ? Math.sign(part.leastTurn ?? 0) : 0), 0);
  return { style, parts: [first, ...parts], winding: TAU * (way * turns + spirals) };
}

/** In metres: the least that they can be to ride. */
export function shortestOf(parts: readonly Stretch[]): number {
  return parts.reduce((sum, { runs, detour = 0 }) => sum + runs[0] + detour, 0);
}

function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const left = [...items];
  return items.map(() => left.splice(random.below(left.length), 1)[0]);
}
