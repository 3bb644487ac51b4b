/** Where a road cuts itself, leaves no room for the board, or folds over. Rooms and terrains can do none of these. */
import { HULL_SIZE } from '../../vehicles/board/hull.js';
import { DEFAULT_TUNING } from '../../vehicles/board/tuning.js';
import { shortWay } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { roadGrid, routeDistancesAt } from '../../track/road-grid.js';
import type { RoadGrid } from '../../track/road-grid.js';
import type { Surface, Track } from '../../track/track.js';
import type { Problem } from './findings.js';
import { runsOf } from './runs.js';
import { forNearPairs, pierce, probe, stripsOf } from './strips.js';
import type { Probe, Strip } from './strips.js';

/** In metres: the top of the hull, and half a ride height for the springs' travel. */
const HEADROOM = 1.5 * DEFAULT_TUNING.rideHeight + HULL_SIZE[1] / 2;
/** In metres. Surfaces this close are one, as where a level road crosses itself. */
const TOUCHING = 0.05;
/** In metres along the road. Flaws nearer than this are one problem. */
const SAME_FLAW = 10;

interface Flaw {
  readonly kind: 'crossing' | 'clearance' | 'fold';
  readonly position: Vec3;
  /** The row of the other surface. */
  readonly other: number;
}

export function findFlaws(track: Track): Problem[] {
  const bothSides = track.file?.course.type === 'road' && track.file.course.mobius;
  return track.surfaces
    .filter(({ look }) => look === 'road')
    .flatMap((road) => {
      const grid = roadGrid(road);
      const strips = stripsOf(road, grid);
      const folds = new Map(strips.flatMap(({ row }) => foldIn(road, grid, row)));
      const distanceOf = (row: number): number => routeDistancesAt(track, road, grid.along[row])[0];
      return [folds, findClashes(road, grid, strips, bothSides)].flatMap((flaws) =>
        gather(flaws, grid, distanceOf, track),
      );
    });
}

/** An edge that runs against the middle of the road has passed the centre of its bend. */
function foldIn({ positions }: Surface, { columns }: RoadGrid, row: number): [number, Flaw][] {
  const ahead = 3 * columns;
  const middle = row * ahead + 3 * (columns >> 1);
  for (let i = row * ahead; i < (row + 1) * ahead; i += 3) {
    let advance = 0;
    for (let axis = 0; axis < 3; axis++) {
      const step = positions[middle + ahead + axis] - positions[middle + axis];
      advance += step * (positions[i + ahead + axis] - positions[i + axis]);
    }
    if (advance <= 0) return [[row, { kind: 'fold', position: vec3.read(positions, i), other: row }]];
  }
  return [];
}

/** By row: the worst that another part of the road does to that strip. */
function findClashes(road: Surface, grid: RoadGrid, strips: readonly Strip[], bothSides: boolean): Map<number, Flaw> {
  const { along, widths, columns } = grid;
  const flaws = new Map<number, Flaw>();
  const probes = new Map<number, Probe[]>();
  const test = ({ row }: Strip, other: Strip): void => {
    if (flaws.get(row)?.kind === 'crossing') return;
    const lines = probes.get(row) ?? probesOf(road, columns, row, bothSides);
    probes.set(row, lines);
    for (const line of lines) {
      const share = pierce(road, columns, other, line);
      if (share === null) continue;
      const position = vec3.addScaled(line.from, line.step, share);
      const kind = line.kind === 'edge' ? 'crossing' : 'clearance';
      if (kind === 'crossing' || !flaws.has(row)) flaws.set(row, { kind, position, other: other.row });
      if (kind === 'crossing') return;
    }
  };
  forNearPairs(strips, HEADROOM, (a, b) => {
    // Within its own width a road can only meet itself by folding, or by a dip that is too tight.
    const apart = Math.abs(shortWay(along[a.row] - along[b.row], along[along.length - 1]));
    if (apart < Math.max(widths[a.row], widths[b.row]) + 2 * HEADROOM) return;
    test(a, b);
    test(b, a);
  });
  for (const strip of strips) {
    // A tube can be too narrow for the board all by itself.
    if (widths[strip.row] > Math.PI * HEADROOM || flaws.has(strip.row)) continue;
    const line = headroomOver(road, columns, strip.row * columns + (columns >> 1), 1);
    if (pierce(road, columns, strip, line) === null) continue;
    flaws.set(strip.row, { kind: 'clearance', position: line.from, other: strip.row });
  }
  return flaws;
}

function probesOf(road: Surface, columns: number, row: number, bothSides: boolean): Probe[] {
  const at = (vertex: number): Vec3 => vec3.read(road.positions, 3 * vertex);
  const lines: Probe[] = [];
  for (let vertex = row * columns; vertex < (row + 1) * columns; vertex++) {
    lines.push(probe('edge', at(vertex), at(vertex + columns)));
    if (vertex + 1 === (row + 1) * columns) break;
    const room = headroomOver(road, columns, vertex, 1);
    const under = vec3.addScaled(room.from, vec3.normalize(room.step), -2 * TOUCHING);
    lines.push(probe('edge', at(vertex), at(vertex + 1)), probe('edge', under, room.from), room);
    if (bothSides) lines.push(headroomOver(road, columns, vertex, -1));
  }
  return lines;
}

/** From the middle of the cell whose first corner is `vertex`. */
function headroomOver({ positions, normals }: Surface, columns: number, vertex: number, side: number): Probe {
  const [right, ahead] = [3 * (vertex + 1), 3 * (vertex + columns)];
  const middle = vec3.lerp(vec3.read(positions, right), vec3.read(positions, ahead), 0.5);
  const up = vec3.normalize(vec3.add(vec3.read(normals, right), vec3.read(normals, ahead)));
  return probe('headroom', vec3.addScaled(middle, up, side * TOUCHING), vec3.addScaled(middle, up, side * HEADROOM));
}

/** One problem for each stretch of flawed rows. */
function gather(
  flaws: ReadonlyMap<number, Flaw>,
  { rows, along }: RoadGrid,
  distanceOf: (row: number) => number,
  { route }: Track,
): Problem[] {
  const count = rows - 1;
  const marked = new Uint8Array(count);
  const flawed = [...flaws.keys()].toSorted((a, b) => a - b);
  flawed.forEach((row, i) => {
    const near = i > 0 && along[row] - along[flawed[i - 1]] < SAME_FLAW;
    marked.fill(1, near ? flawed[i - 1] : row, row + 1);
  });
  return runsOf(count, (row) => marked[row] === 1).map(({ first, last }): Problem => {
    const run = Array.from({ length: last - first + 1 }, (_, i) => (first + i) % count);
    const found = run.flatMap((row) => (flaws.has(row) ? [{ row, ...(flaws.get(row) as Flaw) }] : []));
    const crossings = found.filter(({ kind }) => kind === 'crossing');
    const worst = crossings.length > 0 ? crossings : found;
    const { row, kind, position, other } = worst[worst.length >> 1];
    const there = `the road at ${distanceOf(other).toFixed(0)} m`;
    const message = {
      fold: 'The inside of the bend folds over itself. Widen the bend or narrow the road.',
      crossing: `The road cuts through ${there}.`,
      clearance:
        other === row ? 'The tube is too narrow for the board.' : `The board has no room to pass under ${there}.`,
    }[kind];
    const to = distanceOf((last % count) + 1) + (last >= count ? route.length : 0);
    return { kind, from: distanceOf(first), to, distance: distanceOf(row), position, message };
  });
}
