/**
 * What the board rides in this step. The four rays serve a smooth surface alone. A corner or rough ground is replaced
 * by a smooth field, and so is the way ahead if one step goes further than the front ray sees.
 */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Sensing } from './board-step.js';
import type { GroundHit } from './board-world.js';
import { CORNER_ANGLE, findCorner } from './corner-faces.js';
import { heightAbove } from './corner-field.js';
import { isBrokenBetween, isStepBetween, sampleProfile, SHARP_CREASE } from './profile.js';
import type { ProfilePlan } from './profile.js';
import { castRays, floorHits } from './rays.js';
import type { Footing } from './riding.js';
import { roughField, roughnessOf } from './rough-ground.js';
import type { SurfaceField } from './surface-field.js';
import { estimateSurface, withoutLedges } from './surface.js';
import type { Hits, Surface } from './surface.js';

/** The profile reaches a hull's length and this many seconds of travel each way, up to so many hull lengths. */
const PROFILE_TIME = 0.14;
const MAX_PROFILE = 4.2;
/** The share of that at which one ray looks out for rough ground. */
const LOOKOUT_SHARE = 0.65;
/**
 * In ride heights: the tallest step that is ridden, how far above the ground rays start, and how far a peak may stand
 * out.
 */
const MAX_STEP = 0.55;
const HEADROOM = 2;
const PEAK_CLEARANCE = 0.25;
/** Among rubble, a step may be taller by this many times the roughness. */
const ROUGH_STEPS = 2;
/** In hull lengths. In a longer step the board passes over ground that its rays have not seen. */
const LONG_STEP = 0.34;
/**
 * The cosine of 10°. In long steps the lookout sees only a few places, so even this much of a crease is looked into.
 */
const SLIGHT_CREASE = 0.985;

function fieldSurface({ state, rays }: Sensing, field: SurfaceField, foot: GroundHit): Surface {
  const { normal, height } = field(state.position);
  const hits = rays.flatMap(({ hit }) => (hit ? [hit] : []));
  const heights = rays.map(({ hit }) => (hit || hits.length === 0 ? height : null));
  const supports = hits.length > 0 ? hits : [foot];
  return { normal, height, heights, spans: [], lengthwise: null, ground: foot.body, supports, field };
}

function profileLength({ velocity, hullSize }: Sensing): number {
  return Math.min(hullSize[2] + PROFILE_TIME * vec3.length(velocity), MAX_PROFILE * hullSize[2]);
}

/** Where the board will be after `time`, and how it will have turned, if the surface bends on as it has. */
function extrapolate(
  { state, velocity }: Sensing,
  normal: Vec3,
  bend: Vec3,
  time: number,
): { position: Vec3; turn: quat.Quat } {
  const half = quat.fromRotationVector(vec3.scale(bend, time / 2));
  const position = vec3.addScaled(state.position, quat.rotate(half, vec3.reject(velocity, normal)), time);
  return { position, turn: quat.multiply(half, half) };
}

/** Whether the four rays, or one more that looks well ahead, find a step or a sharp crease. */
function looksRough(sensing: Sensing, hits: Hits, surface: Surface, bend: Vec3): boolean {
  const [front, rear, left, right] = hits;
  if (isBrokenBetween(rear, front) || isBrokenBetween(right, left)) return true;
  const { probe, state, tuning, velocity, hullSize } = sensing;
  const speed = vec3.length(vec3.reject(velocity, surface.normal));
  const distance = LOOKOUT_SHARE * profileLength(sensing);
  if (speed * PROFILE_TIME < hullSize[2] / 4) return false;
  const { position, turn } = extrapolate(sensing, surface.normal, bend, distance / speed);
  const up = quat.rotate(turn, surface.normal);
  const above = HEADROOM * tuning.rideHeight;
  const far = probe.cast(
    vec3.addScaled(position, up, above - surface.height),
    vec3.negate(up),
    2 * above + distance / 2,
  );
  const near = (vec3.dot(velocity, quat.rotate(state.rotation, vec3.Z)) < 0 ? rear : front) ?? left ?? right;
  const crease = speed * sensing.dt < LONG_STEP * hullSize[2] ? SHARP_CREASE : SLIGHT_CREASE;
  return !!far && (vec3.dot(far.normal, up) < crease || (!!near && isStepBetween(near, far)));
}

function planProfile(sensing: Sensing, roughness: number): ProfilePlan {
  const { probe, state, rays, tuning, velocity, hullSize } = sensing;
  const up = quat.rotate(state.rotation, vec3.Y);
  // At a standstill the profile lies along the nose.
  const nose = quat.rotate(state.rotation, vec3.Z);
  const travel = vec3.reject(velocity, up);
  const ahead = vec3.normalize(vec3.addScaled(travel, nose, vec3.dot(travel, nose) < 0 ? -1 : 1));
  // A board that rides square corners takes as a step any face that is too low for it to see as a wall.
  const step = (tuning.maxCorner >= Math.PI / 2 ? 1 : MAX_STEP) * tuning.rideHeight;
  const maxStep = Math.max(step, MAX_STEP * tuning.rideHeight + ROUGH_STEPS * roughness);
  const wanted = Math.max(HEADROOM * tuning.rideHeight, maxStep + MAX_STEP * tuning.rideHeight);
  const ceiling = probe.cast(state.position, up, wanted);
  return {
    origin: state.position,
    ahead,
    left: vec3.cross(up, ahead),
    up,
    length: profileLength(sensing),
    halfWidth: hullSize[0] / 2,
    halfLength: (hullSize[2] + vec3.length(travel) * sensing.dt) / 2,
    rideHeight: tuning.rideHeight,
    depth: rays[0].length,
    headroom: Math.min(wanted, (ceiling?.distance ?? Infinity) + tuning.rideHeight / 2),
    maxStep,
    maxSlope: tuning.maxCorner,
  };
}

function roughSurface(sensing: Sensing, footing: Footing | null): Surface | null {
  const plan = planProfile(sensing, footing?.roughness ?? 0);
  const profile = sampleProfile(sensing.probe, plan);
  if (!profile?.broken) return null;
  const field = roughField(plan, profile.sections, PEAK_CLEARANCE * sensing.tuning.rideHeight);
  const surface = fieldSurface(sensing, field, profile.foot);
  const beyondLedge = footing && surface.height > heightAbove(footing, sensing.state.position) + plan.maxStep;
  return beyondLedge ? null : { ...surface, roughness: roughnessOf(plan, profile.sections) };
}

/** Casts the four rays again from where the step will end, if that is past what they have seen. */
function withStepAhead(sensing: Sensing, surface: Surface, bend: Vec3): Surface {
  const { probe, state, rays, tuning, velocity, hullSize, dt } = sensing;
  if (vec3.length(velocity) * dt < LONG_STEP * hullSize[2]) return surface;
  const { position, turn } = extrapolate(sensing, surface.normal, bend, dt);
  const square = quat.between(quat.rotate(state.rotation, vec3.Y), surface.normal);
  const rotation = quat.multiply(turn, quat.multiply(square, state.rotation));
  // From higher up, in case the surface rises to meet the board.
  const lift = tuning.rideHeight / 2;
  const raised = vec3.addScaled(position, quat.rotate(rotation, vec3.Y), lift);
  const ahead = castRays(probe, { position: raised, rotation }, hullSize, rays[0].length + lift, Infinity);
  const foot = { point: vec3.addScaled(state.position, surface.normal, -surface.height), normal: surface.normal };
  const next = estimateSurface(withoutLedges(floorHits(ahead, tuning), foot), position);
  if (!next?.lengthwise) return surface;
  const { normal, height } = next;
  return { ...surface, field: (point) => ({ normal, height: height + vec3.dot(vec3.sub(point, position), normal) }) };
}

/** `footing` is null unless the board rode in the last step. */
export function senseSurface(sensing: Sensing, footing: Footing | null, riding: boolean): Surface | null {
  const { state, rays, tuning } = sensing;
  const corner = riding && tuning.maxCorner > CORNER_ANGLE ? findCorner(sensing, footing?.faces ?? []) : null;
  if (corner) return { ...fieldSurface(sensing, corner.field, corner.foot), faces: corner.faces };

  const floor = floorHits(rays, footing ? tuning : undefined);
  const hits = footing ? withoutLedges(floor, footing) : floor;
  const surface = estimateSurface(hits, state.position);
  const bend = footing && footing.faces.length === 0 ? footing.bend : vec3.ZERO;
  // A board that has just been put down may be on one facet of rough ground, with no time to find that out.
  const suspect =
    (footing ? footing.roughness !== null : riding) || (surface && looksRough(sensing, hits, surface, bend));
  const rough = suspect ? roughSurface(sensing, footing) : null;
  return rough ?? (surface && riding ? withStepAhead(sensing, surface, bend) : surface);
}
