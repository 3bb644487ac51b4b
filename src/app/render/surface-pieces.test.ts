import { describe, expect, it } from 'vitest';
import { builtInTrack } from '../../track/built-in.js';
import { triangulate } from '../../track/sheet.js';
import { cutSurface } from './surface-pieces.js';

/** A straight road along Z, one row a metre, whose cross-section is `section(u, row)`. */
function road(section, isOpen = (_row) => false) {
  const vertex = (row, column) => ({
    position: [...section(column / 16, row), row],
    normal: [0, 1, 0],
    u: column / 16,
    v: row,
  });
  return { name: 'road', look: 'road', width: 10, ...triangulate([{ rows: 41, columns: 17, vertex, isOpen }]) };
}

const flat = (u) => [10 * u, 0];
const ring = (u) => [Math.sin(2 * Math.PI * u), Math.cos(2 * Math.PI * u)];
const triangles = (pieces) => pieces.reduce((sum, piece) => sum + piece.indices.length / 3, 0);

describe('cutSurface', () => {
  it('keeps every triangle, and measures across the road in metres as it widens', () => {
    const { pieces } = cutSurface(road((u, row) => [(10 + row) * (u - 0.5), 0]));
    expect(triangles(pieces)).toBe(2 * 40 * 16);
    for (const { positions, uvs, widths } of pieces) {
      for (const [i, width] of widths.entries()) {
        expect(uvs[2 * i]).toBeCloseTo(positions[3 * i], 5);
        expect(width).toBeCloseTo(10 + positions[3 * i + 2], 5);
      }
    }
  });

  it('breaks the edges at a gap', () => {
    const { edges } = cutSurface(road(flat, (row) => row === 20));
    const spans = edges.map((edge) => [edge[0].position[2], edge.at(-1).position[2]].join());
    expect(spans).toEqual(['0,20', '0,20', '21,40', '21,40']);
  });

  it('encloses only the stretch that is a tube, and gives it no edges', () => {
    const { pieces, edges } = cutSurface(road((u, row) => (row >= 30 ? ring(u) : flat(u))));
    expect(triangles(pieces.filter((piece) => piece.enclosed))).toBe(2 * 10 * 16);
    expect(edges.map((edge) => edge.at(-1).position[2])).toEqual([30, 30]);
  });

  it.each([
    ['room', true],
    ['park', false],
  ])('finds whether the %s is enclosed', (name, enclosed) => {
    expect(cutSurface(builtInTrack(name).surfaces[0]).pieces[0].enclosed).toBe(enclosed);
  });
});
