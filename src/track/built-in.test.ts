import { describe, expect, it } from 'vitest';
import * as quat from '../core/math/quat.js';
import { degrees } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { TRACK_NAMES, builtInTrack } from './built-in.js';
import type { Surface, Track } from './track.js';

const TRACKS = Object.fromEntries(TRACK_NAMES.map((name) => [name, builtInTrack(name)]));
const ROADS = TRACK_NAMES.filter((name) => TRACKS[name].surfaces[0].look === 'road');

const stations = ({ route }: Track, step: number) =>
  Array.from({ length: Math.floor(route.length / step) }, (_, i) => route.at(i * step));
const vertex = (surface: Surface, index: number) => vec3.read(surface.positions, 3 * index);

/** Every triangle that a line meets within 4 m of `origin`, by brute force (Möller and Trumbore). */
function crossings(surface: Surface, origin: Vec3, direction: Vec3) {
  const { positions, indices } = surface;
  const hits = [];
  for (let i = 0; i < indices.length; i += 3) {
    const at = 3 * indices[i];
    if (Math.abs(positions[at + 2] - origin[2]) > 15 || Math.abs(positions[at] - origin[0]) > 15) continue;
    const a = vertex(surface, indices[i]);
    const ab = vec3.sub(vertex(surface, indices[i + 1]), a);
    const ac = vec3.sub(vertex(surface, indices[i + 2]), a);
    const normal = vec3.cross(ab, ac);
    const determinant = -vec3.dot(direction, normal);
    const offset = vec3.sub(origin, a);
    const swept = vec3.cross(offset, direction);
    const [u, v] = [vec3.dot(ac, swept) / determinant, -vec3.dot(ab, swept) / determinant];
    const distance = vec3.dot(offset, normal) / determinant;
    if (Math.min(u, v, 1 - u - v) > -1e-9 && Math.abs(distance) < 4) {
      hits.push({ distance, normal: vec3.normalize(normal) });
    }
  }
  return hits;
}

/** Edges that only one triangle has, with vertices joined where their positions are identical. */
function freeEdges(surface: Surface) {
  const ids = new Map<string, number>();
  const count = surface.positions.length / 3;
  const welded = Array.from({ length: count }, (_, i) => {
    const key = vertex(surface, i).join();
    if (!ids.has(key)) ids.set(key, i);
    return ids.get(key)!;
  });
  const edges = new Map<number, number[]>();
  surface.indices.forEach((from, i) => {
    const to = surface.indices[i % 3 === 2 ? i - 2 : i + 1];
    const key = Math.min(welded[from], welded[to]) * count + Math.max(welded[from], welded[to]);
    if (!edges.delete(key)) edges.set(key, [from, to]);
  });
  return [...edges.values()];
}

it('refuses an unknown track with the list of known ones', () => {
  expect(() => builtInTrack('constructor')).toThrow(/loop.*corkscrew.*mobius.*tube.*grand-tour.*room.*park/);
});

// The route of `boxes` rounds square corners, and so is neither gentle nor on its faces there.
describe.each(TRACK_NAMES.filter((name) => name !== 'boxes'))('%s', (name) => {
  const track = TRACKS[name];
  const { route, surfaces, start } = track;
  const [surface] = surfaces;

  it('starts upright on a level straight, above the clouds, within its budget', () => {
    expect(track.name).toBe(name);
    expect(quat.rotate(start.rotation, vec3.Y)[1]).toBeGreaterThan(0.9999);
    const ahead = vec3.addScaled(start.position, quat.rotate(start.rotation, vec3.Z), 20);
    expect(vec3.distance(route.at(20).position, ahead)).toBeLessThan(0.2);
    expect(track.bounds.min[1]).toBeGreaterThan(0);
    expect(surface.indices.length / 3).toBeLessThan(80_000);
  });

  it('has square frames and true distances, and bends gently everywhere, across the line too', () => {
    const worst = { skew: 0, stretch: 0, pitch: 0, yaw: 0, twist: 0 };
    for (const { distance, position, forward, up, gap } of stations(track, 0.7)) {
      const next = route.at(distance + 1);
      const right = vec3.cross(forward, up);
      const turn = vec3.sub(next.forward, forward);
      worst.skew = Math.max(worst.skew, Math.abs(vec3.length(right) - 1), Math.abs(vec3.dot(forward, up)));
      if (gap || route.at(distance - 1).gap || route.at(distance + 2).gap) continue;
      worst.stretch = Math.max(worst.stretch, vec3.distance(vec3.add(position, forward), next.position));
      worst.pitch = Math.max(worst.pitch, Math.abs(vec3.dot(turn, up)));
      worst.yaw = Math.max(worst.yaw, Math.abs(vec3.dot(turn, right)));
      worst.twist = Math.max(worst.twist, Math.abs(vec3.dot(vec3.sub(next.up, up), right)));
    }
    expect(worst.skew).toBeLessThan(1e-9);
    expect(worst.stretch).toBeLessThan(1 / (2 * 15));
    expect(worst.pitch).toBeLessThan(1 / 15);
    expect(worst.yaw).toBeLessThan(1 / 40);
    expect(degrees(worst.twist)).toBeLessThan(3);
  });

  it('keeps its route on its triangles', () => {
    for (const { position, up, gap } of stations(track, 11.3)) {
      const hits = crossings(surface, position, up);
      expect(hits.length === 0).toBe(gap);
      for (const hit of hits) {
        expect(Math.abs(hit.distance)).toBeLessThan(0.03);
        const agreement = vec3.dot(hit.normal, up);
        expect(name === 'mobius' ? Math.abs(agreement) : agreement).toBeGreaterThan(0.995);
      }
    }
  });

  it('has drawing normals that agree with its triangles', () => {
    let least = 1;
    for (let i = 0; i < surface.indices.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => vertex(surface, surface.indices[i + k]));
      const normal = vec3.normalize(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)));
      least = Math.min(least, vec3.dot(normal, vec3.read(surface.normals, 3 * surface.indices[i])));
    }
    // The park's ramps have sharp lips.
    expect(least).toBeGreaterThan(name === 'park' ? 0.8 : 0.99);
  });

  it('locates a rider from a stale hint, on any lap', () => {
    for (const { distance, position, forward, up } of stations(track, 9.1)) {
      const rider = vec3.addScaled(vec3.add(position, up), vec3.cross(forward, up), 2);
      for (const [lap, lag] of [
        [0, 3],
        [2, -15],
        [-1, 35],
      ]) {
        const expected = distance + lap * route.length;
        expect(route.locate(rider, expected - lag)).toBeCloseTo(expected, 1);
      }
    }
  });

  it('stands its lowest props on the surface, and all of them off the racing line', () => {
    const line = stations(track, 1);
    for (const { shape, position = vec3.ZERO, name: what = '' } of track.props) {
      expect(Math.min(...line.map((station) => vec3.distance(station.position, position)))).toBeGreaterThan(4);
      if (['see-saw', 'door', 'plank', 'bridge ramp'].includes(what)) continue;
      const half = shape.type === 'box' ? shape.halfExtents[1] : shape.type === 'sphere' ? shape.radius : NaN;
      const foot = vec3.addScaled(position, vec3.Y, -half);
      const stacked = track.props.some(
        (other) => vec3.distance(other.position!, foot) < 1.6 * half && other.position![1] < foot[1],
      );
      const clearance = stacked ? 0 : crossings(surface, foot, vec3.negate(vec3.Y))[0].distance;
      expect(clearance).toBeGreaterThan(-0.02);
      expect(clearance).toBeLessThan(0.1);
    }
  });
});

describe.each(ROADS)('the road of %s', (name) => {
  const track = TRACKS[name];
  const [surface] = track.surfaces;

  it('has an inverted stretch', () => {
    expect(stations(track, 1).filter(({ up }) => up[1] < -0.8).length).toBeGreaterThan(15);
  });

  it('has no seam: its only free edges are its sides and the lips of its jumps', () => {
    const cuts = freeEdges(surface).filter(([a, b]) => surface.uvs[2 * a] !== surface.uvs[2 * b]);
    const places = new Set(cuts.map(([a]) => surface.uvs[2 * a + 1]));
    const jumps = stations(track, 1).filter(({ gap, distance }) => gap && !track.route.at(distance - 1).gap);
    expect(places.size).toBe(2 * jumps.length);
  });

  it('keeps 8 m clear of itself', () => {
    const count = surface.positions.length / 3;
    const lap = surface.uvs[2 * count - 1];
    const rows = new Map<number, Vec3[]>();
    for (let i = 0; i < count; i++) {
      const along = surface.uvs[2 * i + 1];
      rows.set(along, [...(rows.get(along) ?? []), vertex(surface, i)]);
    }
    const list = [...rows].map(([along, row]) => ({ along, row, middle: row[row.length >> 1] }));
    let least = Infinity;
    for (const a of list) {
      for (const b of list) {
        if (b.along - a.along < 40 || b.along - a.along > lap - 40) continue;
        if (vec3.distance(a.middle, b.middle) > 35) continue;
        for (const p of a.row) for (const q of b.row) least = Math.min(least, vec3.distance(p, q));
      }
    }
    expect(least).toBeGreaterThan(8);
  });
});

it('closes the room with no free edge, and takes its route over the ceiling', () => {
  expect(freeEdges(TRACKS.room.surfaces[0])).toEqual([]);
  expect(TRACKS.room.route.at(TRACKS.room.route.length / 2).up[1]).toBeCloseTo(-1, 6);
});

it('passes under the start of the Möbius strip at half a lap', () => {
  const { route, start } = TRACKS.mobius;
  const halfway = route.at(route.length / 2);
  expect(vec3.distance(halfway.position, start.position)).toBeLessThan(1e-6);
  expect(halfway.up[1]).toBeCloseTo(-1, 6);
});

it('winds once round the bore of the tube', () => {
  const angles = stations(TRACKS.tube, 1).map(({ forward, up }) =>
    Math.atan2(vec3.dot(up, vec3.normalize(vec3.cross(forward, vec3.Y))), up[1]),
  );
  const steps = angles.slice(1).map((angle, i) => Math.asin(Math.sin(angle - angles[i])));
  expect(Math.abs(steps.reduce((sum, step) => sum + step))).toBeCloseTo(2 * Math.PI, 1);
});

it.each([30, 45, 60, 80])('lands a free flight from the jump of the grand tour at %d m/s', (speed) => {
  const track = TRACKS['grand-tour'];
  const lip = track.route.at(stations(track, 0.5).find(({ gap }) => gap)!.distance - 1.5);
  let position = vec3.add(lip.position, lip.up);
  let velocity = vec3.scale(lip.forward, speed);
  let below = lip;
  while (vec3.dot(vec3.sub(position, below.position), below.up) > 0.5) {
    velocity = vec3.addScaled(velocity, vec3.Y, -9.8 / 120);
    position = vec3.addScaled(position, velocity, 1 / 120);
    below = track.route.at(track.route.locate(position, below.distance));
  }
  expect(below.gap).toBe(false);
  expect(below.distance - lip.distance).toBeGreaterThan(20);
  expect(below.up[1]).toBeGreaterThan(0.999);
  expect(vec3.distance(position, below.position)).toBeLessThan(1);
});
