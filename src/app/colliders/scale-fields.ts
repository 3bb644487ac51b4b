import type { Widget } from '../panels/action-buttons.js';
import { element, iconButton, setText } from '../panels/dom.js';
import { messageOf } from '../shell/notices.js';
import type { Notices } from '../shell/notices.js';
import { scaleExtent, over } from './extent.js';
import { formatLength } from './length-format.js';
import { AXES, parseFactor, UNSCALED, withAxis } from './scale-text.js';
import type { WorkshopHost } from './workshop-host.js';

/** A field for each axis, and the size that results. They are text fields, as a phone's number pad has no minus. */
export function scaleFields(host: WorkshopHost, notices: Notices): Widget {
  const written = AXES.map(() => NaN);
  const inputs = AXES.map((axis, i) => {
    const input = element('input', { type: 'text', 'aria-label': `Scale ${axis}`, autocomplete: 'off' });
    input.addEventListener('change', () => {
      try {
        host.change({ scale: withAxis(host.settings.scale, i, parseFactor(`scale ${axis}`, input.value)) });
      } catch (error) {
        notices.warn(`${host.shown?.source.name ?? 'The model'}: ${messageOf(error)}`);
      }
      input.value = String(host.settings.scale[i]);
    });
    return input;
  });
  const labels = AXES.map((axis, i) => element('label', { 'data-axis': axis }, axis, inputs[i]));
  const reset = iconButton('reset', 'Reset the scale', () => host.change({ scale: UNSCALED }));
  const size = element('p', { class: 'note' });
  return {
    root: element(
      'div',
      { class: 'page' },
      element('div', { class: 'scale-fields', role: 'group', 'aria-label': 'Scale' }, 'Scale', ...labels, reset),
      size,
    ),
    refresh() {
      const { scale } = host.settings;
      scale.forEach((factor, i) => {
        // Only on a change, or it would undo what is being typed.
        if (written[i] !== factor) inputs[i].value = String((written[i] = factor));
      });
      if (!host.shown) return;
      const { modelExtent, settings } = host.shown.outcome;
      const { half } = scaleExtent(modelExtent, over(scale, settings.scale));
      setText(size, `Size ${half.map((length) => formatLength(2 * length)).join(' × ')}`);
    },
  };
}
