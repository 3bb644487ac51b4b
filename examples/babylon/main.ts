import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { createAutopilot, createHoverBoard, createTrack } from 'skyroll/babylon';
import { createScene } from './scene.js';

const scene = await createScene(document.querySelector('canvas')!); // Your own, with physics enabled.

// Any closed spline will do. This one is a figure of eight that crosses over itself.
const points = Array.from({ length: 24 }, (_, i) => {
  const t = (2 * Math.PI * i) / 24;
  return new Vector3(190 * Math.sin(t), 30 - 14 * Math.cos(t), 90 * Math.sin(2 * t));
});
const LAPS = 3;
const track = createTrack(scene, { points, width: 18 }, { laps: LAPS });

const pilots = (['hard', 'medium', 'medium', 'easy'] as const).map((strength, slot) => {
  const rival = createHoverBoard(scene, { ...track.grid(slot), camera: false, keyboard: false });
  track.add(rival, ['Kestrel', 'Merlin', 'Hobby', 'Kite'][slot]);
  return createAutopilot(rival, track.route, { strength });
});
const board = createHoverBoard(scene, track.grid(pilots.length));
const you = track.add(board, 'You');

let countdown = 3;
const startAgain = () => {
  countdown = 3;
  track.restart();
};
addEventListener('keydown', ({ code }) => code === 'Enter' && startAgain());

scene.onBeforeRenderObservable.add(() => {
  const waiting = countdown > 0;
  countdown -= scene.getEngine().getDeltaTime() / 1000;
  if (waiting && countdown <= 0) track.restart(); // The clock starts with the race.
  board.keyboard = board.gamepad = countdown <= 0;
  for (const pilot of pilots) pilot.enabled = countdown <= 0;

  let status = `Lap ${Math.min(you.laps + 1, LAPS)} of ${LAPS}, ${board.speed.toFixed(0)} m/s`;
  if (countdown > 0) status = `Starting in ${Math.ceil(countdown)}`;
  else if (you.finishTime !== null) status = `Place ${you.place} in ${you.finishTime.toFixed(2)} s. Enter races again`;
  else if (you.wrongWay) status = 'Wrong way';
  const places = track.standings.map(({ place, name }) => `${place}. ${name}`);
  document.querySelector('output')!.value = [status, ...places].join('\n');
});
Object.assign(window, { scene, track, board }); // To try things in the console.
