/** How much of a map the camera takes in. */
import type { Scenario } from '../../crowd/scenarios/scenario.js';
import type { CrowdWorld } from '../../crowd/world/crowd-world.js';
import type { Area } from './view/strategy-camera.js';

type Focus = Scenario['focus'];
type Size = Pick<Element, 'clientWidth' | 'clientHeight'>;

/** A focus gives only a width, and is taken to be this many times as wide as it is tall on screen. */
const FOCUS_ASPECT = 1.65;

export function wholeMap({ width, height }: CrowdWorld): Focus {
  return { x: width / 2, y: height / 2, span: Math.max(width, FOCUS_ASPECT * height) };
}

/** Where the view's middle may go. Panels push the sight off that middle, so it needs a margin to reach every corner. */
export function roamingArea({ width, height }: CrowdWorld): Area {
  const margin = Math.max(width, height) / 2;
  return { minX: -margin, minY: -margin, maxX: width + margin, maxY: height + margin };
}

/** The ground across the view's shorter side when `focus` fills `room`, the part that no panel covers. */
export function cameraSpan(focus: Focus, view: Size, room: Size): number {
  const across = Math.max(1, Math.min(room.clientWidth, FOCUS_ASPECT * room.clientHeight));
  return (focus.span * Math.min(view.clientWidth, view.clientHeight)) / across;
}
