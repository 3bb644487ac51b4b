/** A reader of user input, as the fuzzer and the measure of limits see it. */
import type { Random } from '../../../src/core/math/random.js';

/** What the product does next with input that was accepted. */
export type Use = () => unknown;

export interface Target {
  readonly name: string;
  /** The reader's own limit, if it has one. */
  readonly maxBytes?: number;
  /** Small valid inputs, which between them use every field. */
  seeds(): readonly Uint8Array[];
  /** A mutation that knows the format. */
  mutate(seed: Uint8Array, random: Random): Uint8Array;
  /** Valid input of `times` the usual size. */
  sized(times: number): Uint8Array | Promise<Uint8Array>;
  read(bytes: Uint8Array): Use | void | Promise<Use | void>;
}

export const FILE_NAME = 'input';

export function encode(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function encodeJson(data: unknown): Uint8Array {
  return encode(JSON.stringify(data));
}

export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function listOf<Item>(count: number, item: (index: number) => Item): Item[] {
  return Array.from({ length: Math.round(count) }, (_, index) => item(index));
}
