import { expect, test } from 'vitest';
import { frame, project } from './framing.js';

const corners = [0, 9].flatMap((x) => [-1, 2].flatMap((y) => [3, 4].map((z) => [x, y, z] as const)));

test.each([
  { width: 1280, height: 720, free: { left: 40, top: 90, right: 850, bottom: 620 } },
  { width: 380, height: 760, free: { left: 20, top: 110, right: 360, bottom: 330 } },
])('the points fill the free part of a $width by $height window from any side', (screen) => {
  const { left, top, right, bottom } = screen.free;
  for (let yaw = 0; yaw < 6; yaw += 0.7) {
    const view = frame(corners, { yaw, pitch: 0.4, zoom: 1 }, screen);
    const seen = corners.map((corner) => project(corner, view, screen)!);
    const clearances = seen.flatMap(({ x, y }) => [x - left, right - x, y - top, bottom - y]);
    expect(Math.min(...clearances)).toBeCloseTo(0, 6);
  }
});
