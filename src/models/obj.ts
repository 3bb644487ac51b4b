import { decodeUnicode } from '../core/files/encoding.js';
import { InputError } from '../core/input-error.js';
import { checkCount, MAX_TRIANGLES, MAX_VERTICES } from './limits.js';
import type { Geometry } from './geometry.js';
import type { NodeTree } from './node-tree.js';
import { objNodes } from './obj-groups.js';
import type { Run } from './obj-groups.js';
import { triangulate } from './polygons.js';

/** A statement that ends in a name. Its last backslash is a folder's, or half of a character in Shift JIS. */
const NAMING = /^(o|g|usemtl|mtllib)\s.*\S\\$/i;

/**
 * OBJ has no units, no axes and no hierarchy: its numbers are taken as metres with Y up. Maya's comment on units is
 * passed over, as it says centimetres even of a scene that came in inches.
 */
export function readObj(bytes: Uint8Array): NodeTree {
  const text = decodeUnicode(bytes);
  const coordinates: number[] = [];
  let run: Run = { object: { name: '' }, group: '', corners: [] };
  const runs = [run];
  let triangles = 0;
  let highest = { vertex: -1, line: 0 };

  for (const [line, statement] of statements(text)) {
    const [word, ...fields] = statement.replace(/#.*/, '').trim().split(/\s+/);
    const keyword = word.toLowerCase();
    if (keyword === 'v') {
      coordinates.push(...readVertex(fields, line));
      checkCount(coordinates.length / 3, MAX_VERTICES, 'vertices');
    } else if (keyword === 'f') {
      if (fields.length < 3) throw new InputError(`line ${line}: the face is cut short, with under three corners`);
      checkCount((triangles += fields.length - 2), MAX_TRIANGLES, 'triangles');
      fields.forEach((field, i) => {
        const vertex = readCorner(field, coordinates.length / 3, line);
        if (vertex > highest.vertex) highest = { vertex, line };
        run.corners.push(i === fields.length - 1 ? ~vertex : vertex);
      });
    } else if (keyword === 'o' || keyword === 'g') {
      // A name may hold spaces, and a "#" as in "Box#2".
      const name = statement
        .slice(1)
        .replace(/\s#(\s.*)?$/, '')
        .trim();
      run = keyword === 'o' ? { object: { name }, group: '', corners: [] } : { ...run, group: name, corners: [] };
      runs.push(run);
    }
  }

  const count = coordinates.length / 3;
  if (count === 0) throw new InputError('this is not OBJ, or it is cut short: it has no vertices');
  if (highest.vertex >= count) {
    throw new InputError(`line ${highest.line}: the face uses vertex ${highest.vertex + 1}, and there are ${count}`);
  }
  const nodes = objNodes(runs, coordinates, (name, corners) => ownGeometry(name, coordinates, corners));
  return { nodes, warnings: [] };
}

/** Each statement with the number of its line. A backslash at the end of a line joins it to the next. */
export function* statements(text: string): Generator<[line: number, statement: string]> {
  let line = 0;
  let carried = '';
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const statement = content.trim();
    if (statement.startsWith('#')) continue;
    if (statement.endsWith('\\') && !NAMING.test(statement)) {
      carried += `${statement.slice(0, -1)} `;
    } else {
      yield [line, carried + statement];
      carried = '';
    }
  }
}

/** A weight or a colour may follow the three coordinates. */
function readVertex(fields: readonly string[], line: number): number[] {
  if (fields.length < 3) throw new InputError(`line ${line}: the vertex is cut short, with under three coordinates`);
  return fields.slice(0, 3).map((field) => {
    const value = Number(field);
    if (!Number.isFinite(value)) throw new InputError(`line ${line}: "${field.slice(0, 40)}" is not a finite number`);
    return value;
  });
}

/** A corner is `vertex/uv/normal`. Vertices count from 1, or back from -1 for the latest. */
function readCorner(field: string, verticesSoFar: number, line: number): number {
  const number = Number(field.split('/', 1)[0]);
  const vertex = number < 0 ? verticesSoFar + number : number - 1;
  if (Number.isInteger(vertex) && vertex >= 0) return vertex;
  throw new InputError(`line ${line}: "${field.slice(0, 40)}" names no vertex`);
}

/** A file has one list of vertices for all its meshes; this takes out those of one. */
function ownGeometry(name: string, coordinates: readonly number[], corners: readonly number[]): Geometry {
  const used = Uint32Array.from(new Set(corners.map((corner) => (corner < 0 ? ~corner : corner)))).sort();
  const positions = new Float64Array(3 * used.length);
  const renumbered = new Map<number, number>();
  used.forEach((vertex, own) => {
    renumbered.set(vertex, own);
    for (let axis = 0; axis < 3; axis++) positions[3 * own + axis] = coordinates[3 * vertex + axis];
  });
  const ownCorners = corners.map((corner) => (corner < 0 ? ~renumbered.get(~corner)! : renumbered.get(corner)!));
  return triangulate(name, positions, ownCorners);
}
