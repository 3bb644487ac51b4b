/** `window.skyroll`: the page's handle for the console and for tests. */
import type { Census } from './census.js';
import type { Playback } from './playback.js';
import type { Shell } from './shell.js';

export interface ConsoleApi {
  /** Resolves once the scene is drawn and Havok has loaded or failed. Rejects if the page cannot start. */
  readonly ready: Promise<void>;
  /** Stops time. Called before `ready`, it holds the scene at its first step. */
  pause(): void;
  resume(): void;
  /** Simulates `seconds` at once with the controls that are held, moves the camera along, and draws the result. */
  advance(seconds: number): void;
  /** Plain data, with vectors as [x, y, z]. */
  state(): Record<string, unknown>;
  /** The last picture's draw calls, and how many objects Babylon and Havok hold. */
  census(): Census;
}

declare global {
  interface Window {
    skyroll: ConsoleApi;
  }
}

export function exposeConsoleApi(starting: Promise<Shell>, playback: Playback): void {
  let shell: Shell | undefined;

  function running(): Shell {
    if (!shell) throw new Error('The page is still loading: await skyroll.ready first.');
    return shell;
  }

  function setPaused(paused: boolean): void {
    playback.paused = paused;
    shell?.refresh();
  }

  const ready = starting.then((started) => {
    shell = started;
    return started.settled;
  });
  // The cover reports a failed start, so a page that nobody scripts has no unhandled rejection.
  ready.catch(() => {});

  window.skyroll = {
    ready,
    pause: () => setPaused(true),
    resume: () => setPaused(false),
    advance: (seconds) => running().advance(seconds),
    state: () => running().state(),
    census: () => running().census(),
  };
}
