/** What a frame of each scene costs the page's main thread, at the highest quality. */
import type { Figure, Group, Row } from '../group.js';
import { timeFrames, whyNoFrames } from '../page-frames.js';
import type { FrameCosts, Play } from '../page-frames.js';
import { median } from '../timing.js';

const TARGET_DRAW_CALLS = 100;
/** In milliseconds. The other scenes may take half of a 60 Hz frame. */
const [DRIVING_TARGET, RACE_TARGET, OTHER_TARGET] = [2, 3, 8];

interface Scene extends Play {
  readonly name: string;
  readonly label: string;
  readonly target: number;
  /** What `skyroll.state()` must hold afterwards, or something else was timed. */
  readonly state: Readonly<Record<string, unknown>>;
}

const driving = (track: string, solver: string): Scene => ({
  name: `${track}-${solver}`,
  label: `Drive \`${track}\`, ${solver === 'havok' ? 'Havok' : 'our solver'}`,
  address: `track=${track}&solver=${solver}`,
  keys: ['o'],
  target: DRIVING_TARGET,
  state: { solver, autopilot: true },
});

const racing = (solver: string): Scene => ({
  ...driving('grand-tour', solver),
  name: `race-${solver}`,
  label: `Race of eight on \`grand-tour\`, ${solver === 'havok' ? 'Havok' : 'our solver'}`,
  address: `track=grand-tour&solver=${solver}&race=1&boards=8&laps=9`,
  target: RACE_TARGET,
});

const other = (name: string, label: string, address: string, keys: string[], state: Scene['state'] = {}): Scene => ({
  name,
  label,
  address: `scene=${name}${address}`,
  keys,
  target: OTHER_TARGET,
  state: { scene: name, ...state },
});

const SCENES: readonly Scene[] = [
  ...['grand-tour', 'park'].flatMap((track) => [driving(track, 'custom'), driving(track, 'havok')]),
  racing('custom'),
  racing('havok'),
  other('roll', 'Roll, with the planner', '&seed=7&pilot=planner', [], { pilot: 'planner' }),
  other('lab', 'Lab', '', []),
  other('colliders', 'Colliders, raining on both solvers', '&solver=both', ['r'], { solver: 'both' }),
  other('crowd', 'Crowd', '', []),
];

function faultOf(scene: Scene, { errors, state }: FrameCosts): string | undefined {
  const wanted = Object.entries({ ...scene.state, quality: 'high', paused: false });
  const wrong = wanted.find(([key, value]) => state[key] !== value);
  return errors.at(0) ?? (wrong && `${wrong[0]} was ${JSON.stringify(state[wrong[0]])}`);
}

/** Both rows come from one visit to the page. */
function rowsOf(scene: Scene): Row[] {
  let visit: Promise<FrameCosts> | undefined;
  const from =
    (read: (costs: FrameCosts) => Figure): Row['measure'] =>
    async ({ repeats }) => {
      const costs = await (visit ??= timeFrames(scene, repeats));
      return { ours: { ...read(costs), fault: faultOf(scene, costs) } };
    };
  return [
    {
      name: `draws-${scene.name}`,
      label: `${scene.label}: draw calls`,
      unit: '',
      target: TARGET_DRAW_CALLS,
      measure: from(({ drawCalls }) => ({ value: drawCalls })),
    },
    {
      name: `script-${scene.name}`,
      label: `${scene.label}: script`,
      unit: ' ms',
      target: scene.target,
      measure: from(({ milliseconds }) => ({
        value: median(milliseconds),
        note: `batches of ${milliseconds.map((time) => time.toFixed(2)).join(', ')} ms a frame`,
      })),
    },
  ];
}

export const frames: Group = {
  name: 'frames',
  title: 'One 60 Hz frame of the page',
  contenders: ['ours'],
  rows: SCENES.flatMap(rowsOf),
  obstacle: whyNoFrames,
};
