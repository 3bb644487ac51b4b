/**
 * A solver with speculative contacts takes a step for a collision if the hull, moving and turning at a steady rate,
 * would sink through the plane that it is over, though in truth it turns clear of the edge. So a long step round an
 * edge is taken wide, and the springs bring the board back.
 */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Sensing } from './board-step.js';
import { heightAbove } from './corner-field.js';
import type { Chord } from './surface-field.js';
import type { Plane, Surface } from './surface.js';

/** The share of the room under the hull that one step may take up. */
const ROOM_SHARE = 0.5;

/** `travel` is the step, square to the surface's normal. */
export function clearOfEdges(chord: Chord, surface: Surface, travel: Vec3, { state, hullSize }: Sensing): Chord {
  const { faces, field, normal: up, height } = surface;
  const drop = vec3.dot(chord.normal, travel);
  if (!faces || !field || drop <= 0) return chord;
  const overhang = Math.min(wayToEdge(faces, state.position, vec3.normalize(travel)), hullSize[2] / 2);
  const room = ROOM_SHARE * Math.max(0, height - hullSize[1] / 2);
  const allowed = room - vec3.length(chord.turn) * overhang;
  if (drop <= allowed) return chord;
  const slope = allowed / vec3.dot(travel, travel);
  const normal = vec3.normalize(vec3.addScaled(up, travel, slope));
  const end = field(vec3.add(state.position, quat.rotate(quat.between(up, normal), travel)));
  return { normal, turn: quat.toRotationVector(quat.between(up, end.normal)) };
}

/** How far ahead the last face is passed that `position` is still behind, or 0. */
function wayToEdge(faces: readonly Plane[], position: Vec3, ahead: Vec3): number {
  const ways = faces.map((face) => {
    const [depth, closing] = [-heightAbove(face, position), vec3.dot(face.normal, ahead)];
    return depth > 0 && closing > 0 ? depth / closing : 0;
  });
  return Math.max(0, ...ways);
}
