import { ball, box, COLORS, gradient, plank, roller, SceneBuilder } from './scene-builder.js';
import type { BuiltInScene, Part } from './scene-builder.js';

/** In metres. */
const [RADIUS, PEG_SPACING, DEPTH, HALF_WIDTH, HEIGHT] = [0.085, 0.56, 0.22, 3.64, 9.6];
const [BINS, PEG_ROWS, BALL_ROWS, BALL_COLUMNS] = [13, 8, 10, 20];

function frame(scene: SceneBuilder): void {
  const sides = [-1, 1].flatMap((side) => [
    box([0.16, HEIGHT, DEPTH], COLORS.frame, [side * (HALF_WIDTH + 0.08), HEIGHT / 2, 0]),
    plank([side * HALF_WIDTH, 7.7, 0], [side * 0.46, 6.2, 0], DEPTH, COLORS.steel),
  ]);
  const dividers = Array.from({ length: BINS - 1 }, (_, i) =>
    box([0.05, 2.4, DEPTH], COLORS.steel, [(i + 1) * PEG_SPACING - HALF_WIDTH, 1.2, 0]),
  );
  const pegs: Part[] = [];
  for (let row = 0; row < PEG_ROWS; row++) {
    const count = BINS - 2 + (row % 2);
    for (let i = 0; i < count; i++) {
      pegs.push(roller(0.05, DEPTH, COLORS.white, [(i - (count - 1) / 2) * PEG_SPACING, 5.6 - 0.4 * row, 0]));
    }
  }
  const pane = (z: number, color: string): Part =>
    box([2 * HALF_WIDTH + 0.32, HEIGHT, 0.1], color, [0, HEIGHT / 2, z * (DEPTH / 2 + 0.05)]);
  scene.fix('Frame', [...sides, ...dividers]);
  scene.fix('Pegs', pegs);
  scene.fix('Back', [pane(-1, COLORS.iron)]);
  scene.fix('Glass', [pane(1, COLORS.glass)]);
}

export const GALTON_BOARD: BuiltInScene = {
  name: 'galton-board',
  title: 'Galton board',
  about: 'Two hundred balls fall through pegs. The solvers soon differ on every one, yet both pile them into a bell.',
  seconds: 12,
  view: { yaw: 0.2, pitch: 0.1 },
  build() {
    const scene = new SceneBuilder();
    scene.floor();
    frame(scene);
    for (let i = 0; i < BALL_ROWS * BALL_COLUMNS; i++) {
      const [row, column] = [Math.floor(i / BALL_COLUMNS), i % BALL_COLUMNS];
      const x = 0.24 * (column - (BALL_COLUMNS - 1) / 2) + (row % 2 ? 0.07 : -0.05);
      const part = ball(RADIUS, gradient(column / (BALL_COLUMNS - 1)));
      // Without the damping a ball would keep to the way that it was first knocked, and the heaps would be no bell.
      const options = { mass: 0.5, friction: 0, restitution: 0.3, linearDamping: 3 };
      scene.add(`Ball ${i + 1}`, [x, 7.45 + 0.22 * row, 0], [part], options);
    }
    return scene.finish();
  },
};
