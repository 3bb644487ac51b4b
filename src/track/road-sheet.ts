/** The vertices of a swept road. An edit rebuilds them all, so they go straight into flat arrays. */
import { cos, sin } from '../core/math/elementary.js';
import { isFlat, isTube } from './road.js';
import type { Section } from './road.js';
import { gridIndices } from './sheet.js';
import type { Sheet } from './sheet.js';

/** The direction of the section at each vertex. It is kept, as a fresh megabyte for each edit costs a collection. */
let rights = new Float64Array(0);

/** A row of `cells` facets at each section. The last section is the first again, upside down on a Möbius strip. */
export function roadSheet(
  sections: readonly Section[],
  distances: readonly number[],
  cells: number,
  mobius: boolean,
): Sheet {
  const [rows, columns] = [sections.length, cells + 1];
  const positions = new Float64Array(3 * rows * columns);
  if (rights.length < positions.length) rights = new Float64Array(positions.length);
  let arc = arcOf(0, cells);
  for (let row = 0; row + 1 < rows; row++) {
    if (sections[row].curl !== arc.curl) arc = arcOf(sections[row].curl, cells);
    writeRow(sections[row], arc, positions, rights, 3 * row * columns);
  }
  // Seams repeat their vertices bit for bit: only u and v differ, so nothing can slip through.
  for (let i = 0; i < 3 * columns; i++) {
    const from = mobius ? 3 * (cells - Math.floor(i / 3)) + (i % 3) : i;
    positions[3 * (rows - 1) * columns + i] = positions[from];
    rights[3 * (rows - 1) * columns + i] = mobius ? -rights[from] : rights[from];
  }

  const normals = new Float32Array(positions.length);
  const uvs = new Float32Array(2 * rows * columns);
  for (let row = 0; row < rows; row++) {
    const behind = row > 0 && !sections[row - 1].gap ? -3 * columns : 0;
    const ahead = row + 1 < rows && !sections[row].gap ? 3 * columns : 0;
    for (let column = 0; column < columns; column++) {
      const vertex = row * columns + column;
      writeNormal(normals, 3 * vertex, rights, positions, behind, ahead, sections[row]);
      uvs[2 * vertex] = column / cells;
      uvs[2 * vertex + 1] = distances[row];
    }
  }
  return { positions, normals, uvs, indices: gridIndices([{ rows, columns, isOpen: (row) => sections[row].gap }]) };
}

/** The sine and cosine at each column, which most rows share with the row before. */
interface Arc {
  readonly curl: number;
  readonly sines: Float64Array;
  readonly cosines: Float64Array;
}

function arcOf(curl: number, cells: number): Arc {
  const [sines, cosines] = [new Float64Array(cells + 1), new Float64Array(cells + 1)];
  for (let column = 0; column <= cells; column++) {
    const share = column === cells && isTube(curl) ? -0.5 : column / cells - 0.5;
    sines[column] = sin(share * curl);
    cosines[column] = cos(share * curl);
  }
  return { curl, sines, cosines };
}

/** As `pointOn` gives them, for every column. */
function writeRow(
  section: Section,
  { sines, cosines }: Arc,
  positions: Float64Array,
  rights: Float64Array,
  start: number,
): void {
  const { width, curl } = section;
  const [flat, radius, cells] = [isFlat(curl), width / curl, sines.length - 1];
  for (let axis = 0; axis < 3; axis++) {
    const middle = section.position[axis];
    const right = section.right[axis];
    const up = section.up[axis];
    for (let column = 0, i = start + axis; column <= cells; column++, i += 3) {
      positions[i] = flat
        ? middle + right * ((column / cells - 0.5) * width)
        : middle + right * (radius * sines[column]) + up * (radius * (1 - cosines[column]));
      rights[i] = flat ? right : right * cosines[column] + up * sines[column];
    }
  }
}

/** Square to the row, and to the line from the vertex behind to the one ahead, which are given as offsets. */
function writeNormal(
  normals: Float32Array,
  i: number,
  rights: Float64Array,
  positions: Float64Array,
  behind: number,
  ahead: number,
  { up }: Section,
): void {
  const runX = positions[i + ahead] - positions[i + behind];
  const runY = positions[i + ahead + 1] - positions[i + behind + 1];
  const runZ = positions[i + ahead + 2] - positions[i + behind + 2];
  const x = rights[i + 1] * runZ - rights[i + 2] * runY;
  const y = rights[i + 2] * runX - rights[i] * runZ;
  const z = rights[i] * runY - rights[i + 1] * runX;
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length === 0) return normals.set(up, i);
  normals[i] = x / length;
  normals[i + 1] = y / length;
  normals[i + 2] = z / length;
}
