import { KeyboardEventTypes } from '@babylonjs/core/Events/keyboardEvents.js';
import type { KeyboardInfo } from '@babylonjs/core/Events/keyboardEvents.js';
import type { Controls } from '../vehicles/board-input.js';

/** By place on the keyboard, so that W, A, S and D lie together on every layout. */
const KEYS = {
  forward: ['ArrowUp', 'KeyW'],
  back: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  drift: ['Space'],
  boost: ['ShiftLeft', 'ShiftRight'],
  respawn: ['KeyR'],
  camera: ['KeyC'],
};

type Action = keyof typeof KEYS;

/** The keys that are down, as controls. */
export class BoardKeys {
  private readonly down = new Set<string>();

  constructor(private readonly presses: Partial<Record<Action, () => void>>) {}

  onKey({ type, event }: KeyboardInfo): void {
    const action = (Object.keys(KEYS) as Action[]).find((each) => KEYS[each].includes(event.code));
    if (!action) return;
    if (type === KeyboardEventTypes.KEYUP) {
      this.down.delete(event.code);
    } else if (!event.ctrlKey && !event.metaKey && !event.altKey) {
      // The arrows and the space bar would scroll the page.
      event.preventDefault();
      if (!this.down.has(event.code)) this.presses[action]?.();
      this.down.add(event.code);
    }
  }

  release(): void {
    this.down.clear();
  }

  /** `controls` with the keys added. The board clamps the sums. */
  addTo({ throttle, steer, brake, drift, boost, jump }: Controls): Controls {
    return {
      throttle: throttle + this.held('forward') - this.held('back'),
      steer: steer + this.held('right') - this.held('left'),
      brake,
      drift: drift + this.held('drift'),
      boost: boost + this.held('boost'),
      jump,
    };
  }

  private held(action: Action): number {
    return Number(KEYS[action].some((code) => this.down.has(code)));
  }
}
