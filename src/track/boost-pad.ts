/** Lays a boost pad on the surface. */
import * as quat from '../core/math/quat.js';
import { clamp, withinPeriod } from '../core/math/scalar.js';
import { distanceOfPlace } from './places.js';
import type { Course } from './route.js';
import { across } from './spline.js';
import type { StoredBoostPad } from './track-file.js';
import type { BoostPad, Route } from './track.js';

/** In metres. */
const DEFAULT_PAD = { offset: 0, width: 5, length: 10 } as const;
/** In metres between a pad's points, which is about a road's facet. A very wide pad has fewer. */
const CELL = 1;
const MOST_COLUMNS = 32;

/** A pad that would hang over an edge or a gap is moved, and if need be narrowed, until it does not. */
export function layBoostPad(course: Course, stored: StoredBoostPad): BoostPad {
  const { route } = course;
  const length = stored.length ?? DEFAULT_PAD.length;
  const distance = clearOfGaps(route, distanceOfPlace(course, stored.at), length);
  const [left, right] = course.span(distance);
  const width = Math.min(stored.width ?? DEFAULT_PAD.width, right - left);
  const offset = clamp(stored.offset ?? DEFAULT_PAD.offset, left + width / 2, right - width / 2);

  const along = Math.ceil(length / CELL);
  const aside = clamp(Math.ceil(width / CELL), 1, MOST_COLUMNS);
  const rows = Array.from({ length: along + 1 }, (_row, row) =>
    Array.from({ length: aside + 1 }, (_column, column) =>
      course.beside(distance + length * (row / along - 0.5), offset + width * (column / aside - 0.5)),
    ),
  );
  const { position, up } = course.beside(distance, offset);
  const rotation = quat.facing(across(route.at(distance).forward, up), up);
  return { distance, offset, position, rotation, width, length, rows };
}

/** The nearest distance, back from `wanted`, with surface for half of `length` either way. */
function clearOfGaps(route: Route, wanted: number, length: number): number {
  let solid = 0;
  for (let back = 0; back < route.length + length; back += CELL) {
    solid = route.at(wanted + length / 2 - back).gap ? 0 : solid + CELL;
    if (solid >= length + CELL) return withinPeriod(wanted - back + solid - CELL, route.length);
  }
  return wanted;
}
