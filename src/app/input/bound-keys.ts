/** The keys in force on this page, and everything that shows one. A page has one scene, so it has one keymap. */
import type { Action } from './action.js';
import { actionId, defaultKeys } from './keymap.js';
import type { Keymap } from './keymap.js';
import { keyLabel } from './keys.js';

declare global {
  interface Navigator {
    readonly keyboard?: { getLayoutMap?(): Promise<ReadonlyMap<string, string>> };
  }
}

let keymap: Keymap = new Map();
let layout: ReadonlyMap<string, string> | undefined;

// Held weakly, as panels drop their buttons without a word.
const followers = new Set<WeakRef<Node>>();
const painters = new WeakMap<Node, () => void>();
const dropped = new FinalizationRegistry<WeakRef<Node>>((follower) => followers.delete(follower));

function repaint(): void {
  for (const follower of followers) {
    const node = follower.deref();
    if (node) painters.get(node)?.();
  }
}

/** Calls `paint` now, and whenever a key changes for as long as `node` exists. */
export function followKeys<T extends Node>(node: T, paint: () => void): T {
  if (!painters.has(node)) {
    const follower = new WeakRef(node);
    followers.add(follower);
    dropped.register(node, follower);
  }
  painters.set(node, paint);
  paint();
  return node;
}

export function useKeymap(next: Keymap): void {
  keymap = next;
  repaint();
}

/** Labels keys as they are printed on this keyboard, in a browser that tells. */
export async function learnLayout(): Promise<void> {
  layout = await navigator.keyboard?.getLayoutMap?.().catch(() => undefined);
  repaint();
}

export function keysOf(action: Action): readonly string[] {
  return keymap.get(actionId(action)) ?? defaultKeys(action);
}

export function labelOf(key: string): string {
  return keyLabel(key, layout);
}

/** What is printed on an action's keys. */
export function keyLabels(action: Action): string[] {
  return keysOf(action).map(labelOf);
}

/** The key of an action, or of its id, to name in a message. Ask when the message is shown, as the key can change. */
export function keyName(action: Action | string): string {
  const key = (typeof action === 'string' ? keymap.get(action) : keysOf(action))?.at(0);
  return key === undefined ? '(no key)' : labelOf(key);
}
