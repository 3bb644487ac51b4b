/** What the colours of the overlays mean. */
import { FLAG_NAMES } from '../../crowd/rules/flags.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import { fixed, onlyIf } from '../panels/fields.js';
import type { MapInPlay } from './map-in-play.js';
import { MARK_CSS } from './view/annotations.js';
import { FLAG_CSS } from './view/flag-colors.js';

function entry(text: string, color: string, shape: 'ring' | 'box' | 'line' | 'cell', shown: () => boolean): Widget {
  return onlyIf(shown, fixed(element('span', { class: `crowd-key ${shape}`, style: `--color: ${color}` }, text)));
}

/** Only the colours that are on the map now. */
export function flagKey(map: MapInPlay): Widget[] {
  return FLAG_NAMES.map((flag) =>
    entry(flag === 'blight' ? flag : `no ${flag}`, FLAG_CSS[flag], 'cell', () => map.view.showsFlag(flag)),
  );
}

export function overlayKey(map: MapInPlay): Widget[] {
  return [
    entry('attack circle', MARK_CSS.circle, 'ring', () => map.view.overlays.circles),
    entry('last blast', MARK_CSS.effect, 'ring', () => map.view.overlays.circles && map.view.markers.blast !== null),
    entry('pathing square', MARK_CSS.square, 'box', () => map.view.overlays.squares),
    entry('route', MARK_CSS.path, 'line', () => map.view.overlays.paths),
    entry('trail', MARK_CSS.trail, 'line', () => map.view.overlays.paths),
    ...flagKey(map),
  ];
}
