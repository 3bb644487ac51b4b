/** The page's one mute and one volume. */
import type { Action } from '../input/actions.js';
import { toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, icon } from '../panels/dom.js';
import type { SceneContext } from '../shell/scene.js';
import type { Speaker } from './speaker.js';

export function muteAction({ speaker, notices }: SceneContext): Action {
  return {
    id: 'mute',
    label: 'Mute',
    group: 'Sound',
    keys: ['Digit0'],
    run() {
      speaker.muted = !speaker.muted;
      notices.flash(speaker.muted ? 'Sound off' : 'Sound on');
    },
  };
}

export function muteButton(mute: Action, speaker: Speaker): Widget {
  const tool = toolButton(mute, 'sound', () => speaker.muted);
  let shown = false;
  return {
    root: tool.root,
    refresh() {
      tool.refresh();
      if (shown === speaker.muted) return;
      shown = speaker.muted;
      tool.root.replaceChildren(icon(shown ? 'muted' : 'sound'));
    },
  };
}

export function volumeSlider(speaker: Speaker): Widget {
  const slider = element('input', { type: 'range', min: '0', max: '100' });
  slider.addEventListener('input', () => (speaker.volume = slider.valueAsNumber / 100));
  let shown: number | null = null;
  return {
    root: element('label', { class: 'volume' }, 'Volume', slider),
    refresh() {
      if (shown !== speaker.volume) slider.valueAsNumber = 100 * (shown = speaker.volume);
    },
  };
}
