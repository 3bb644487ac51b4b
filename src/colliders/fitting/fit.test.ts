import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { convexHull } from '../../physics/convex-hull.js';
import { createWorld } from '../../physics/create-world.js';
import { InputError } from '../../core/input-error.js';
import { fit, FIT_KINDS } from './fit.js';
import { worstEscape } from './test-enclosure.js';
import { cloud, cuboid, joined, letterL, prism, torus, torusVolume, turned, vertices } from './test-meshes.js';

const blob = (count, seed) => cloud(count, (random) => random.inCube(1).map((value, k) => value * (k + 1)), seed);
const ball = (count) => cloud(count, (random) => random.direction());
const shapeOf = (kind, mesh, options?): any => fit(kind, mesh, options).pieces[0].shape;

describe.each(FIT_KINDS)('%s', (kind) => {
  it('encloses a cloud, and reports progress up to 1', () => {
    const mesh = turned(blob(200, 1), 2, [5, -3, 2]);
    const shares = [];
    const result = fit(kind, mesh, { maxVertices: 20, onProgress: (share) => shares.push(share) });
    expect(worstEscape(result, mesh)).toBeLessThan(1e-9);
    expect(worstEscape(result, mesh)).toBeGreaterThan(-1e-5);
    expect(result.volume).toBeGreaterThanOrEqual(result.hullVolume);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  it('gives a body for flat, collinear, repeated, tiny and distant points', async () => {
    const world = await createWorld({ solver: 'custom' });
    const meshes = [
      turned({ positions: [0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0], indices: [0, 1, 2, 0, 2, 3] }, 1),
      turned({ positions: [0, 0, 0, 1, 0, 0, 3, 0, 0], indices: [0, 1, 2] }, 2),
      { positions: [1, 2, 3, 1, 2, 3, 1, 2, 3], indices: [0, 1, 2] },
      cuboid(1e-7, 1e-7, 1e-7),
      turned(cuboid(1, 2, 3), 3, [1e6, -1e6, 1e6]),
    ];
    for (const mesh of meshes) {
      const result = fit(kind, mesh);
      expect(worstEscape(result, mesh)).toBeLessThan(1e-8);
      expect(result.hullVolume).toBeGreaterThan(0);
      world.addBody({ shape: { type: 'compound', children: result.pieces } });
    }
    world.dispose();
  });
});

describe('the volume of the hull', () => {
  it('is that of a cube made of a grid of points', () => {
    const grid = cloud(23 ** 3, (_, i) => [i % 23, Math.floor(i / 23) % 23, Math.floor(i / 529)]);
    expect(fit('box', grid).hullVolume).toBeCloseTo(22 ** 3, 6);
    expect(fit('box', turned(grid, 1)).hullVolume / 22 ** 3).toBeCloseTo(1, 5);
  });

  it('agrees with quickhull3d', () => {
    const mesh = ball(500);
    const { vertices: corners, faces } = convexHull({ type: 'hull', points: mesh.positions });
    const volumes = faces.map(([a, b, c]) => vec3.dot(corners[a], vec3.cross(corners[b], corners[c])) / 6);
    expect(fit('box', mesh).hullVolume).toBeCloseTo(
      volumes.reduce((sum, volume) => sum + volume),
      10,
    );
  });
});

describe('the tight box', () => {
  it.each([
    [1, 1, 1],
    [1, 1, 4],
    [3, 0.01, 2],
  ])('recovers a turned box of %d x %d x %d', (x, y, z) => {
    for (let seed = 0; seed < 4; seed++)
      expect(fit('obb', turned(cuboid(x, y, z), seed)).volume / (x * y * z)).toBeCloseTo(1, 3);
  });

  it('finds the cube round a tetrahedron, which is flush with no face', () => {
    const mesh = { positions: [0, 0, 0, 1, 1, 0, 1, 0, 1, 0, 1, 1], indices: [] };
    expect(fit('obb', turned(mesh, 1)).volume).toBeLessThan(1.01);
  });

  it('leaves an aligned box unturned', () => {
    const [{ shape, rotation }] = fit('obb', cuboid(6, 2, 4)).pieces;
    expect(shape).toEqual({ type: 'box', halfExtents: [3, 1, 2] });
    expect(quat.angleBetween(rotation, quat.IDENTITY)).toBe(0);
  });
});

/** The centres of the smallest spheres through every two, three and four of the points. */
function* circumcentres(points) {
  for (const [i, origin] of points.entries()) {
    const edges = points.slice(i + 1).map((point) => vec3.sub(point, origin));
    // The point whose dot products with a, b and c are p, q and r, by Cramer's rule.
    const solve = (a, b, c, p, q, r) => {
      const sum = vec3.addScaled(
        vec3.addScaled(vec3.scale(vec3.cross(b, c), p), vec3.cross(c, a), q),
        vec3.cross(a, b),
        r,
      );
      return vec3.addScaled(origin, sum, 1 / vec3.dot(a, vec3.cross(b, c)));
    };
    const half = (edge) => vec3.dot(edge, edge) / 2;
    for (const [j, a] of edges.entries()) {
      yield vec3.addScaled(origin, a, 0.5);
      for (const [k, b] of edges.slice(0, j).entries()) {
        yield solve(a, b, vec3.cross(a, b), half(a), half(b), 0);
        for (const c of edges.slice(0, k)) yield solve(a, b, c, half(a), half(b), half(c));
      }
    }
  }
}

describe('spheres', () => {
  it('match brute force, and Unreal takes the smaller of its two', () => {
    for (let seed = 0; seed < 20; seed++) {
      const mesh =
        seed % 2 ? blob(10, seed) : cloud(10, (random) => vec3.scale(random.direction(), random.range(0.9, 1)), seed);
      const points = vertices(mesh);
      const radii = [...circumcentres(points)].map((centre) =>
        Math.max(...points.map((point) => vec3.distance(point, centre))),
      );
      expect(shapeOf('sphere', mesh).radius, `seed ${seed}`).toBeCloseTo(Math.min(...radii), 10);
      expect(shapeOf('sphere-unreal', mesh).radius).toBe(
        Math.min(shapeOf('sphere-ritter', mesh).radius, shapeOf('sphere-centred', mesh).radius),
      );
    }
  });

  it('are exact where many points lie on one', () => {
    expect(shapeOf('sphere', cuboid(2, 3, 6)).radius).toBeCloseTo(3.5, 12);
    expect(shapeOf('sphere', turned(torus(0.5, 16, 8), 1)).radius).toBeCloseTo(1.5, 6);
  });
});

describe('capsules', () => {
  const capsule = cloud(2000, (random) => {
    const [x, y, z] = random.direction();
    return [x / 2 + Math.sign(x), y / 2, z / 2];
  });
  const volume = Math.PI * 0.25 * (2 + 2 / 3);

  it('recover a capsule, and only the tight one when it is turned', () => {
    expect(fit('capsule-unreal', capsule).volume / volume).toBeCloseTo(1, 1);
    expect(fit('capsule', turned(capsule, 1)).volume / volume).toBeCloseTo(1, 2);
    expect(fit('capsule-unreal', turned(capsule, 1)).volume / volume).toBeGreaterThan(1.2);
  });
});

describe('k-DOPs and hulls', () => {
  it.each([
    ['kdop10x', 10],
    ['kdop18', 18],
    ['kdop26', 26],
  ])('%s of a ball has %d faces', (kind, count) => {
    const { vertices: corners, faces } = convexHull(shapeOf(kind, ball(2000)));
    const normals = faces.map(([a, b, c]) =>
      vec3.normalize(vec3.cross(vec3.sub(corners[b], corners[a]), vec3.sub(corners[c], corners[a]))),
    );
    expect(new Set(normals.map((normal) => normal.map((value) => Math.round(10 * value)).join())).size).toBe(count);
  });

  it('bevels only about the named axis', () => {
    const diamond = { positions: [-1, 1].flatMap((y) => [1, y, 0, -1, y, 0, 0, y, 1, 0, y, -1]) };
    expect(['kdop10x', 'kdop10y', 'kdop10z'].map((kind: any) => fit(kind, diamond).volume.toFixed(9))).toEqual(
      [8, 4, 8].map((volume) => volume.toFixed(9)),
    );
  });

  it.each([
    [8, 2],
    [32, 1.3],
    [256, 1.05],
  ])('keeps to %d vertices by growing outward', (maxVertices, most) => {
    const mesh = ball(1000);
    const result: any = fit('hull', mesh, { maxVertices });
    expect(result.pieces[0].shape.points.length).toBeLessThanOrEqual(3 * maxVertices);
    expect(worstEscape(result, mesh)).toBeLessThan(1e-9);
    expect(result.volume / result.hullVolume).toBeLessThan(most);
  });
});

function withFacesTurned({ positions, indices }, isTurned) {
  return {
    positions,
    indices: indices.map((index, i) => (isTurned(Math.floor(i / 3)) ? indices[i + 2 - 2 * (i % 3)] : index)),
  };
}

describe('decomposition', () => {
  const letter = letterL(3, 0.5, 1);
  const pair = joined(letter, turned(letter, 5, [20, 0, 0]));

  it.each([
    ['an L', letter, 2.75, 2],
    ['an L inside out', { ...letter, indices: letter.indices.toReversed() }, 2.75, 2],
    ['an L with one face in three inside out', withFacesTurned(letter, (face) => face % 3 === 0), 2.75, 2],
    ['an L with half of it inside out', withFacesTurned(letter, (face) => face < 10), 2.75, 2],
    ['an L that lacks a side', { ...letter, indices: letter.indices.slice(6) }, 2.75, 2],
    [
      'an L of loose triangles',
      { positions: letter.indices.flatMap((i) => vertices(letter)[i]), indices: letter.indices.map((_, i) => i) },
      2.75,
      2,
    ],
    ['two Ls', pair, 5.5, 4],
    ['a box', cuboid(1, 2, 3), 6, 1],
  ])('parts %s exactly', (_, mesh, volume, count) => {
    for (let seed = 0; seed < 3; seed++) {
      const result = fit('decomposition', turned(mesh, seed));
      expect(result.pieces).toHaveLength(count);
      expect(result.volume / volume).toBeCloseTo(1, 3);
      expect(worstEscape(result, turned(mesh, seed))).toBeLessThan(1e-5);
    }
  });

  it('adds under 15% to a torus, and fills it', () => {
    const mesh = turned(torus(0.3, 16, 6), 1);
    const result = fit('decomposition', mesh);
    expect(result.volume / torusVolume(0.3, 16, 6)).toBeLessThan(1.15);
    expect(worstEscape(result, mesh)).toBeLessThan(1e-5);
    expect(worstEscape(result, turned(torus(0.1, 50, 4), 1))).toBeLessThan(1e-5);
  });

  it('keeps the notch of an L made of two overlapping boxes', () => {
    const across = cuboid(1, 2, 1);
    const mesh = joined(cuboid(2, 1, 1), { ...across, positions: across.positions.map((value) => value + 0.01) });
    expect(worstEscape(fit('decomposition', mesh), { positions: [1.3, 1.3, 0.5], indices: [] })).toBeGreaterThan(0.25);
  });

  it('does not cut up the rounding noise of a flat, two-sided mesh', () => {
    const outline: any = Array.from({ length: 40 }, (_, i) => [Math.cos(i / 6.4), Math.sin(i / 6.4)]);
    expect(fit('decomposition', turned(prism(outline, 0), 1)).pieces).toHaveLength(1);
  });

  /** A ring from `inner` to 1, with its inner edge raised by `rise`. */
  const ring = (inner, sides, rise = 0) => {
    const { positions, indices } = torus(0.5, sides, 2);
    const place = ([x, y], i) => (i % 2 ? [2 * inner * x, 2 * inner * y, rise] : [x / 1.5, y / 1.5, 0]);
    return { positions: vertices({ positions, indices }).flatMap(place), indices };
  };
  const oneSided = ({ positions, indices }) => ({ positions, indices: indices.filter((_, i) => i % 12 < 6) });
  const below = (mesh, by) => ({ ...mesh, positions: mesh.positions.map((value, i) => value - (i % 3 > 1 ? by : 0)) });

  it.each([
    ['a flat ring', oneSided(ring(0.6, 24))],
    ['a flat ring with two sides', ring(0.6, 24)],
    ['a narrow one', oneSided(ring(0.95, 16))],
    ['a disc with a small hole', oneSided(ring(0.15, 12))],
    ['a ring that is nearly flat', oneSided(ring(0.6, 24, 0.001))],
    ['a flat ring beside a far bulkier solid', joined(oneSided(ring(0.6, 12)), below(cuboid(9, 9, 9), 10))],
  ])('keeps the hole in %s', (_, mesh) => {
    const result = fit('decomposition', turned(mesh, 1));
    const hole = 0.7 * vec3.length(vertices(mesh)[1]);
    for (const point of vertices(ring(hole, 7)).filter((_, i) => i % 2)) {
      expect(worstEscape(result, turned({ positions: point, indices: [] }, 1))).toBeGreaterThan(0);
    }
    expect(worstEscape(result, turned(mesh, 1))).toBeLessThan(1e-5);
  });

  it('parts a flat L exactly', () => {
    const result = fit('decomposition', turned(letterL(3, 0.5, 0), 2));
    expect(result.pieces).toHaveLength(2);
    expect(result.volume / 0.001).toBeCloseTo(2.75, 3);
  });

  it('leaves no hollow where cuts meet inside a knobbly solid', () => {
    const knobbly = (scale) => {
      const { positions, indices } = torus(0.6, 12, 8);
      const moved = vertices({ positions, indices }).flatMap((point, i) => {
        const core = vec3.normalize([point[0], point[1], 0]);
        return vec3.lerp(core, point, scale * (i % 5 === 0 ? 1.4 : 0.8));
      });
      return { positions: moved, indices };
    };
    const result = fit('decomposition', knobbly(1));
    for (const scale of [0.1, 0.3, 0.5, 0.7, 1]) expect(worstEscape(result, knobbly(scale))).toBeLessThan(1e-4);
  });

  it('keeps to the number of pieces', () => {
    expect(fit('decomposition', torus(0.3, 12, 4), { maxPieces: 3 }).pieces).toHaveLength(3);
    expect(fit('decomposition', pair, { maxPieces: 1 }).pieces).toHaveLength(1);
  });
});

it.each([
  ['cone', cuboid(1, 1, 1), {}, /fit must be/],
  ['box', { positions: [] }, {}, /positions must be three numbers/],
  ['box', { positions: [0, NaN, 0] }, {}, /positions\[1\]/],
  ['hull', cuboid(1, 1, 1), { maxVertices: 3 }, /maxVertices must be a whole number from 8 to 256/],
  ['decomposition', { positions: [0, 0, 0], indices: [0, 0, 1] }, {}, /indices\[2\]/],
])('refuses bad input: %#', (kind: any, mesh, options, message) => {
  expect(() => fit(kind, mesh, options)).toThrow(InputError);
  expect(() => fit(kind, mesh, options)).toThrow(message);
});

it('thickens a flat mesh to a millimetre, evenly on both sides', () => {
  const square = { positions: [0, 5, 0, 2, 5, 0, 2, 5, 3, 0, 5, 3, 1, 5, 1] };
  const { pieces, volume, hullVolume } = fit('box', square);
  expect(vec3.distance(pieces[0].position, [1, 5, 1.5])).toBeLessThan(1e-12);
  expect(volume).toBeCloseTo(0.006, 12);
  expect(hullVolume).toBeCloseTo(0.006, 12);
});
