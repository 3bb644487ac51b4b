/** Where keys, gamepads and thumbs become a rider's throttle and steering. */
import type { BoardInput } from '../../../vehicles/board-input.js';
import type { Action } from '../../input/actions.js';
import type { Controls } from '../../input/controls.js';
import { steering } from '../../input/steering.js';

/** What is held down to drive. */
export const HELD = {
  forward: {
    id: 'forward',
    label: 'Throttle',
    group: 'Drive',
    keys: ['ArrowUp', 'KeyW'],
    pad: ['RT'],
    touch: { button: 'Go' },
    hint: 'Go, brake',
  },
  back: {
    id: 'back',
    label: 'Brake, reverse',
    group: 'Drive',
    keys: ['ArrowDown', 'KeyS'],
    pad: ['LT'],
    touch: { button: 'Brake' },
    hint: 'Go, brake',
  },
  ...steering('Drive'),
  boost: {
    id: 'boost',
    label: 'Boost',
    group: 'Drive',
    keys: ['ShiftLeft', 'ShiftRight'],
    pad: ['A'],
    touch: { button: 'Boost' },
    hint: 'Boost',
  },
  drift: {
    id: 'drift',
    label: 'Drift',
    group: 'Drive',
    keys: ['Space'],
    pad: ['B'],
    touch: { button: 'Drift' },
    hint: 'Drift',
  },
  jump: {
    id: 'jump',
    label: 'Jump',
    group: 'Drive',
    keys: ['Enter', 'Backquote'],
    pad: ['LB'],
    touch: { button: 'Jump' },
    hint: 'Jump',
  },
} as const satisfies Record<string, Action>;

export type HeldActions = Readonly<Record<keyof typeof HELD, Action>>;

/** While two people race, these go to the second, and the first keeps the rest. */
const SECOND_KEYS: Readonly<Record<keyof typeof HELD, string>> = {
  forward: 'ArrowUp',
  back: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  boost: 'Enter',
  drift: 'Slash',
  jump: 'Period',
};

/** The second person's, with the same buttons on a gamepad of their own. */
export function secondPersonActions(when: () => boolean): HeldActions {
  const names = Object.keys(HELD) as (keyof typeof HELD)[];
  const actions = names.map((name): [string, Action] => {
    const { label, pad }: Action = HELD[name];
    return [name, { id: `second-${name}`, label, group: 'Player 2', keys: [SECOND_KEYS[name]], pad, player: 2, when }];
  });
  return Object.fromEntries(actions) as HeldActions;
}

/** What a person asks for, laid over what `pilot` asks for: each control that is held overrides the pilot's. */
export function readInput(controls: Controls, pilot: BoardInput = {}, held: HeldActions = HELD): BoardInput {
  const throttle = controls.axis(held.back, held.forward);
  const steer = controls.axis(held.left, held.right);
  const [boost, drift, jump] = [held.boost, held.drift, held.jump].map((action) => controls.strength(action));
  const pace = throttle || boost ? { throttle, boost, brake: 0 } : {};
  return { ...pilot, ...pace, ...(steer !== 0 && { steer }), drift, jump };
}
