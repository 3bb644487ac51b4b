import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { BALL_RADIUS } from '../../../runner/motion.js';
import type { Candidate } from '../../../runner/pilots/planner/candidate.js';
import { element } from '../../panels/dom.js';
import type { Beams } from '../../render/beams.js';
import { rgb } from '../../render/palette.js';
import type { Rgb } from '../../render/palette.js';

/** From a score of 0 to one of 1. A path under the middle is lost. */
const SCORE_CSS = ['#ff2d4d', '#ff7a59', '#fff06a', '#3dff8f'] as const;
const SCORE_COLORS = SCORE_CSS.map(rgb);
/** In metres. Paths are drawn near the ground, where they can be told from the edges that they pass. */
const DROP = 0.8 * BALL_RADIUS;

function colorOf(score: number): Rgb {
  const [worst, lost, safe, best] = SCORE_COLORS;
  return score < 0.5 ? vec3.lerp(worst, lost, 2 * score) : vec3.lerp(safe, best, 2 * score - 1);
}

/** The planner's candidates from `z` on, with the one that it follows drawn bold. */
export function drawCandidates(beams: Beams, candidates: readonly Candidate[], z: number): void {
  for (const { path, score, chosen } of candidates) {
    const color = colorOf(score);
    const points = path.filter((point) => point[2] >= z).map(([x, y, at]): Vec3 => [x, y - DROP, at]);
    for (let i = 1; i < points.length; i++) {
      beams.line(points[i - 1], points[i], chosen ? 0.045 : 0.016, color, chosen ? 1 : 0.75);
    }
    const end = points.at(-1);
    if (end) beams.dot(end, chosen ? 0.11 : 0.055, color);
  }
}

export function pathLegend(): HTMLElement {
  const scale = element('i', { style: `background: linear-gradient(90deg, ${SCORE_CSS.join()})` });
  return element('p', { class: 'glass path-legend', hidden: '' }, 'Lost', scale, 'Safest');
}
