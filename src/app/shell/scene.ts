/** What a scene is given by the shell, and what it gives back. */
import type { HavokPhysicsWithBindings } from '@babylonjs/havok';
import type { Drafts } from '../drafts/drafts.js';
import type { Action } from '../input/actions.js';
import type { Controls } from '../input/controls.js';
import type { Widget } from '../panels/action-buttons.js';
import type { Stage } from '../render/stage.js';
import type { Settings } from '../settings/settings.js';
import type { Speaker } from '../sound/speaker.js';
import type { Address } from './address.js';
import type { Notices } from './notices.js';
import type { Playable, Playback } from './playback.js';

export interface SceneContext {
  readonly stage: Stage;
  readonly address: Address;
  readonly notices: Notices;
  readonly drafts: Drafts;
  readonly controls: Controls;
  readonly playback: Playback;
  readonly settings: Settings;
  readonly speaker: Speaker;
  /** The page's one copy of Havok, or `null` if it failed to load, which the page has already said. */
  readonly havok: Promise<HavokPhysicsWithBindings | null>;
  /** A paused page draws only after input. Call this when the picture changes for another reason. */
  readonly redraw: () => void;
}

/** A scene lives as long as the page: the links between scenes load the page anew. */
export interface AppScene extends Playable {
  /** The shell adds its own: pause, single step, slow motion, mute, the Inspector and help. */
  readonly actions: readonly Action[];
  /** For the top bar, beside the links to the scenes. */
  readonly header?: Widget;
  /** For the tool bar, after the shell's time controls. */
  readonly tools?: readonly Widget[];
  /** Everything else that lies over the view. All three are refreshed before each picture. */
  readonly overlay?: Widget;
  /** Resolves when whatever the scene does with a loaded Havok is done. `skyroll.ready` waits for it. */
  readonly settled?: Promise<void>;
  /** Plain data, for `skyroll.state()`. */
  state(): Record<string, unknown>;
}

export interface SceneEntry {
  readonly title: string;
  /** A sentence or two for the help. */
  readonly about: string;
  readonly load: () => Promise<{ createScene(context: SceneContext): Promise<AppScene> }>;
}
