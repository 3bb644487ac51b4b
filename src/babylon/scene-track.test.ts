import { Curve3 } from '@babylonjs/core/Maths/math.path.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test } from 'vitest';
import { createHoverBoard } from './scene-board.js';
import { createAutopilot, createTrack } from './scene-track.js';
import { census, createHost } from './test-host.js';

const CORNERS = [
  [0, 0, 0],
  [10, 3, 60],
  [70, 8, 70],
  [80, 2, 0],
  [40, 0, -40],
].map((it) => Vector3.FromArray(it));

test.each([false, true])(
  'rivals race on the user’s spline, right-handed %s, and leave nothing behind',
  async (rightHanded) => {
    const host = await createHost({ rightHanded });
    const { scene } = host;
    host.run(0.1);
    const before = census(host);
    const points = Curve3.CreateCatmullRomSpline(CORNERS, 30, true).getPoints();
    const track = createTrack(scene, { points, width: 16 }, { laps: 1 });
    const boards = [0, 1].map((slot) => createHoverBoard(scene, { ...track.grid(slot), camera: false, mesh: null }));
    const pilots = boards.map((board, i) => createAutopilot(board, track.route, { strength: i ? 'hard' : 'easy' }));
    pilots[0].enabled = false;
    host.run(1);
    expect(boards[0].speed).toBeLessThan(0.1);
    pilots[0].enabled = true;
    while (track.time < 20 && track.standings.some(({ finishTime }) => finishTime === null)) host.run(0.5);
    expect(track.standings.map(({ board, laps }) => [boards.indexOf(board), laps, board.respawns])).toEqual([
      [1, 1, 0],
      [0, 1, 0],
    ]);
    for (const part of [...boards, track]) part.dispose();
    host.run(0.1);
    expect(census(host)).toEqual(before);
  },
);

test('a track file’s moving and jointed props move in the user’s scene', async () => {
  const host = await createHost();
  host.run(0.1);
  const before = census(host);
  const shape = { type: 'box', halfExtents: [1, 0.1, 0.5] };
  const props = [
    { name: 'raft', shape, position: [0, 5, 0], motion: 'kinematic', path: { period: 4, slide: [3, 0, 0] } },
    {
      name: 'flap',
      shape,
      mass: 5,
      position: [0, 9, 0],
      joints: [{ type: 'hinge', anchor: [-1, 0, 0], axis: [0, 0, 1], limits: [-30, 5] }],
    },
  ];
  const course = { type: 'road', points: CORNERS.map((corner) => ({ position: corner.asArray() })) };
  const file = { format: 'skyroll-track', version: 2, name: 'a', title: 'A', course, props };
  const track = createTrack(host.scene, file);
  host.run(1);
  const [raft, flap] = props.map(({ name }) => host.scene.getMeshByName(name)!.position);
  expect(raft.x).toBeCloseTo(3, 1);
  // It has fallen to its stop, 30° below the hinge.
  expect([flap.x, flap.y]).toEqual([expect.closeTo(Math.cos(Math.PI / 6) - 1, 1), expect.closeTo(8.5, 1)]);
  track.dispose();
  host.run(0.1);
  expect(census(host)).toEqual(before);
});
