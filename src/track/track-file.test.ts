import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import { buildTrack } from './build-track.js';
import { MAX_TRACK_BYTES, readTrackFile } from './track-file.js';

/** A file as version 1 wrote it. It must go on reading. */
const VERSION_1 = `{
  "format": "skyroll-track", "version": 1, "name": "ring", "title": "Ring",
  "course": { "type": "road", "points": [
    { "position": [0, 20, 0], "roll": 0, "width": 12 },
    { "position": [60, 20, 60], "roll": -30, "section": "half-pipe", "arc": 90, "line": 0.1 },
    { "position": [120, 20, 0], "section": "flat", "gap": true },
    { "position": [118, 19, -12] },
    { "position": [60, 20, -60], "roll": 0 }
  ] },
  "props": [{ "shape": { "type": "sphere", "radius": 1 }, "mass": 5, "position": [4, 21, 0] }]
}`;

const fileOf = (course: object) =>
  JSON.stringify({ format: 'skyroll-track', version: 1, name: 'test', title: 'Test', course });
const build = (course: object) => buildTrack(readTrackFile(fileOf(course), 'test.json'));
/** A left-hand circle of radius 60 about the Y axis. */
const circle = (fields: (i: number) => object = () => ({}), radius = 60) =>
  Array.from({ length: 24 }, (_, i) => ({
    position: [-radius * Math.cos((i * Math.PI) / 12), 0, radius * Math.sin((i * Math.PI) / 12)],
    ...fields(i),
  }));

describe('a road', () => {
  it('reads from version 1', () => {
    const track = buildTrack(readTrackFile(VERSION_1, 'ring.json'));
    expect(track.start.position).toEqual([0, 20, 0]);
    expect(track.surfaces[0].width).toBe(12);
    expect(track.props).toEqual([{ shape: { type: 'sphere', radius: 1 }, mass: 5, position: [4, 21, 0] }]);
  });

  it('reads its fixed words in any letter case, and keeps the case of its title', () => {
    const typed = VERSION_1.replace('"road"', '"ROAD"').replace('"half-pipe"', '" Half-Pipe "');
    expect(readTrackFile(typed, 'RING.JSON')).toEqual({ ...readTrackFile(VERSION_1, 'ring.json'), title: 'Ring' });
  });

  it('leans into a left turn with a negative roll', () => {
    const { route } = build({ type: 'road', points: circle(() => ({ roll: -30 })) });
    const { position, up } = route.at(100);
    expect(vec3.dot(up, vec3.normalize(position))).toBeCloseTo(-0.5, 3);
  });

  it.each([
    ['tube-inside', 5],
    ['tube-outside', -5],
  ])('makes a torus of %s', (section, axisHeight) => {
    const [{ positions, normals }] = build({
      type: 'road',
      points: circle(() => ({ section, width: 10 * Math.PI })),
    }).surfaces;
    for (let i = 0; i < positions.length; i += 3 * 7) {
      const onAxis = vec3.addScaled(vec3.read(positions, i), vec3.read(normals, i), axisHeight);
      expect(Math.hypot(Math.hypot(onAxis[0], onAxis[2]) - 60, onAxis[1] - axisHeight)).toBeLessThan(0.05);
    }
  });

  it('gets larger facets when it is huge', () => {
    const [surface] = build({ type: 'road', points: circle(() => ({ width: 120 }), 3000) }).surfaces;
    expect(surface.indices.length / 3).toBeLessThan(330_000);
  });

  it('builds to finite numbers from any points, cusps and verticals included (seed 7)', () => {
    const step = fc.constantFrom(-10, 0, 10);
    const point = fc.record(
      {
        position: fc.tuple(step, step, step),
        roll: fc.constantFrom(0, 90, 180),
        section: fc.constantFrom('flat', 'half-pipe', 'tube-inside', 'tube-outside'),
        line: fc.constantFrom(0, 0.5),
        gap: fc.boolean(),
      },
      { requiredKeys: ['position'] },
    );
    const lists = fc.uniqueArray(point, { minLength: 3, maxLength: 5, selector: ({ position }) => position.join() });
    const property = fc.property(lists, ([first, ...rest]) => {
      const { surfaces, route, start } = build({ type: 'road', points: [{ ...first, gap: false }, ...rest] });
      const numbers = [...surfaces[0].positions, ...surfaces[0].normals, ...start.rotation, route.locate([1, 2, 3], 5)];
      expect(numbers.every(Number.isFinite)).toBe(true);
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });
});

it('raises a terrain by the height of a hill', () => {
  const features = [{ type: 'hill', at: [15, 0], width: 20, length: 20, height: 4 }];
  const route = [
    [15, 0],
    [-15, 15],
    [-15, -15],
  ];
  const { start, bounds } = build({ type: 'terrain', elevation: 2, size: [60, 90], features, route });
  expect(start.position).toEqual([15, 6, 0]);
  expect(bounds).toEqual({ min: [-30, 2, -45], max: [30, 6, 45] });
});

describe('a bad track file', () => {
  const road = (fields: (i: number) => object, rest = {}) => fileOf({ type: 'road', points: circle(fields), ...rest });
  const triangle = circle()
    .slice(0, 3)
    .map(({ position }) => position);

  it.each([
    ['the file is over the limit', VERSION_1.padEnd(MAX_TRACK_BYTES + 1)],
    ['course.type must be one of "road", "room", "terrain", "boxes", not "rail"', fileOf({ type: 'rail' })],
    ['course.points must have at least 3 items, not 0', fileOf({ type: 'road', points: [] })],
    ['course.points[0].position[2] is missing', road(() => ({ position: [1, 2] }))],
    ['course.points[0].position[3] is one item too many', road(() => ({ position: [1, 2, 3, 4] }))],
    ['course.points[3].width must be at least 2, not 0', road((i) => ({ width: i === 3 ? 0 : 9 }))],
    ['course.points[0].arc needs "section": "half-pipe"', road(() => ({ arc: 90 }))],
    ['course.points must be at least 0.5 m apart, and [23] and [0]', road((i) => (i === 23 ? circle()[0] : {}))],
    ['course.points must make a lap of at most 20000 m', fileOf({ type: 'road', points: circle(undefined, 9000) })],
    ['course.points must not start with a gap', road(() => ({ gap: true }))],
    ['course.mobius needs every section to be flat', road(() => ({ section: 'half-pipe' }), { mobius: true })],
    [
      'course.fillet must be less than half',
      fileOf({ type: 'room', center: [0, 0, 0], size: [50, 20, 50], fillet: 10, route: triangle }),
    ],
    [
      'course.route must stay within',
      fileOf({ type: 'terrain', elevation: 0, size: [50, 50], route: triangle.map(([x, , z]) => [x, z]) }),
    ],
    ['props[0].mass must be at least 0.001, not -5', VERSION_1.replace('"mass": 5', '"mass": -5')],
  ])('is refused with "%s"', (cause, text) => {
    expect(() => readTrackFile(text, 'bad.json')).toThrow(`bad.json: ${cause}`);
  });
});
