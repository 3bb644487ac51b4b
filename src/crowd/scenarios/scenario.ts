import type { Crowd } from '../crowd.js';

export type Overlay = 'circles' | 'squares' | 'flags' | 'paths';

export interface Scenario {
  /** For the page's address. */
  readonly id: string;
  readonly title: string;
  /** What to watch, and why it happens. */
  readonly text: string;
  /** Where the camera looks, and the width of what it should take in, in game units. */
  readonly focus: { readonly x: number; readonly y: number; readonly span: number };
  readonly overlays: readonly Overlay[];
  /** A fresh crowd, with its orders given. */
  create(): Crowd;
}
