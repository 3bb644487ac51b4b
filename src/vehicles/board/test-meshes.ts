/** Surfaces for the board's tests. Each knows the true distance to the smooth shape that its facets stand for. */
import { cos, sin } from '../../core/math/elementary.js';
import { clamp, TAU } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { MeshShape } from '../../physics/shape.js';

export interface TestSurface {
  readonly shape: MeshShape;
  readonly heightOf: (position: Vec3) => number;
}

/** A grid of `rows` by `columns` cells. Its triangles alternate in winding, which must not matter. */
export function gridMesh(rows: number, columns: number, vertex: (row: number, column: number) => Vec3): MeshShape {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      positions.push(...vertex(row, column));
      const here = row * (columns + 1) + column;
      const next = here + columns + 1;
      if (row < rows && column < columns) indices.push(here, here + 1, next, here + 1, next, next + 1);
    }
  }
  return { type: 'mesh', positions, indices };
}

export interface Bend {
  readonly radius: number;
  readonly side: 'inside' | 'outside';
  /** At most a half turn. */
  readonly angle: number;
  readonly facet: number;
}

/** In metres: the straights before and after a bend. */
const STRAIGHT = 60;

/** A road 8 m wide, along +Z at y = 0, that bends from z = 0 and then runs straight again. */
export function bendRoad({ radius, side, angle, facet }: Bend): TestSurface {
  const sign = side === 'inside' ? 1 : -1;
  const arcCells = Math.round((radius * angle) / facet);
  const straightCells = Math.round(STRAIGHT / facet);
  const shape = gridMesh(arcCells + 2 * straightCells, 2, (row, column) => {
    const onArc = clamp(row - straightCells, 0, arcCells);
    const turned = (angle * onArc) / arcCells;
    const beyond = (row - straightCells - onArc) * facet;
    const rise = radius * (1 - cos(turned)) + beyond * sin(turned);
    return [4 * column - 3.7, sign * rise, radius * sin(turned) + beyond * cos(turned)];
  });
  const heightOf = ([, y, z]: Vec3): number => {
    const below = radius - sign * y;
    const past = z * cos(angle) - below * sin(angle);
    let fromAxis = Math.sqrt(z * z + below * below);
    if (z < 0 && below > 0) fromAxis = below;
    else if (past > 0) fromAxis = z * sin(angle) + below * cos(angle);
    return sign * (radius - fromAxis);
  };
  return { shape, heightOf };
}

/** A tube about the Z axis. */
export function tube(radius: number, length: number, facet: number): TestSurface {
  const sides = Math.round((TAU * radius) / facet);
  const shape = gridMesh(Math.ceil(length / 10), sides, (row, column) => {
    const angle = (TAU * (column % sides)) / sides;
    return [radius * sin(angle), radius * cos(angle), 10 * row - 10];
  });
  return { shape, heightOf: ([x, y]) => Math.abs(Math.sqrt(x * x + y * y) - radius) };
}

/** A ribbon 8 m wide along the Z axis, which makes a half turn about it between z = 0 and z = `length`. */
export function twistedRoad(length: number, facet: number): TestSurface {
  const rollAt = (z: number): number => Math.PI * clamp(z / length, 0, 1);
  const columns = Math.round(8 / facet);
  const shape = gridMesh(Math.round((length + STRAIGHT) / facet), columns, (row, column) => {
    const z = row * facet - STRAIGHT / 2;
    const across = (8 * column) / columns - 4;
    return [across * cos(rollAt(z)), across * sin(rollAt(z)), z];
  });
  return { shape, heightOf: ([x, y, z]) => y * cos(rollAt(z)) - x * sin(rollAt(z)) };
}

/** A road through corners given as [z, y]. */
export function profileRoad(corners: readonly (readonly [z: number, y: number])[], width = 8): MeshShape {
  return gridMesh(corners.length - 1, 1, (row, column) => [
    width * (column - 0.5) + 0.3,
    corners[row][1],
    corners[row][0],
  ]);
}
