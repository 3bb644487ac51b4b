import type { Action } from './actions.js';

/** The same keys, stick and strip steer in every scene. `group` is their heading in the help. */
export function steering(group: string): Record<'left' | 'right', Action> {
  const shared = { group, hint: 'Steer' };
  return {
    left: {
      ...shared,
      id: 'left',
      label: 'Steer left',
      keys: ['ArrowLeft', 'KeyA'],
      pad: ['Stick left', 'D-pad left'],
      touch: { strip: 'left' },
    },
    right: {
      ...shared,
      id: 'right',
      label: 'Steer right',
      keys: ['ArrowRight', 'KeyD'],
      pad: ['Stick right', 'D-pad right'],
      touch: { strip: 'right' },
    },
  };
}
