import { clamp } from '../core/math/scalar.js';
import { checkFinite, checkKeys } from '../core/checks.js';

/** What a rider asks for. A missing field is 0, and a number past its range counts as the end of the range. */
export interface BoardInput {
  /** From -1 to 1: the share of top speed to hold. Against the motion it brakes first, and then reverses. */
  readonly throttle?: number;
  /** From -1 to 1, where 1 is to the right. */
  readonly steer?: number;
  /** From 0 to 1. It stops the board and never reverses it. */
  readonly brake?: number | boolean;
  /** From 0 to 1. Less side grip and a faster turn. */
  readonly drift?: number | boolean;
  /** From 0 to 1. Drives forward past top speed. */
  readonly boost?: number | boolean;
  /** From 0 to 1. The board jumps off its surface as this rises past a half. */
  readonly jump?: number | boolean;
}

/** An input with every field present and in range. */
export type Controls = Readonly<Record<keyof BoardInput, number>>;

const INPUT_KEYS = ['throttle', 'steer', 'brake', 'drift', 'boost', 'jump'];

function checkAxis(field: string, value: unknown = 0): number {
  return clamp(checkFinite(field, value), -1, 1);
}

function checkButton(field: string, value: unknown = 0): number {
  return typeof value === 'boolean' ? Number(value) : clamp(checkFinite(field, value), 0, 1);
}

export function checkInput(input: BoardInput): Controls {
  checkKeys('input', input, INPUT_KEYS);
  return {
    throttle: checkAxis('throttle', input.throttle),
    steer: checkAxis('steer', input.steer),
    brake: checkButton('brake', input.brake),
    drift: checkButton('drift', input.drift),
    boost: checkButton('boost', input.boost),
    jump: checkButton('jump', input.jump),
  };
}
