/** The report in words, for the command and the page alike. */
import type { SolverName } from '../../physics/world.js';
import type { Cause, Divergence, Incidents, SolverReport } from './report.js';

export const SOLVER_LABELS: Readonly<Record<SolverName, string>> = { custom: 'Custom', havok: 'Havok' };

export function figure(value: number): string {
  return String(Number(value.toPrecision(3)));
}

export function secondsText(time: number): string {
  return `${Number(time.toFixed(2))} s`;
}

export function lengthText(metres: number): string {
  return metres < 1 ? `${Number(Number((1000 * metres).toFixed(3)).toPrecision(3))} mm` : `${figure(metres)} m`;
}

function causeText(cause: Cause): string {
  if (cause.type === 'flight') return 'in free flight';
  const what = cause.type === 'contact' ? `its contact with "${cause.body.name}"` : `the joint "${cause.joint.name}"`;
  return `after ${what} at ${secondsText(cause.time)}`;
}

export function divergenceText({ time, body, distance, cause }: Divergence): string {
  return `At ${secondsText(time)}, "${body.name}" is ${lengthText(distance)} apart, ${causeText(cause)}`;
}

function incidentsText({ count, first: [first] }: Incidents, more = ''): string {
  if (count === 0) return 'none';
  return `${count > 1 ? `${count}, first ` : ''}"${first.body.name}"${more} at ${secondsText(first.time)}`;
}

/** In metres and radians: less would be printed as 0. */
const [LEAST_LENGTH, LEAST_ANGLE] = [5e-7, 5e-6];

/** Each measure's label, and its text for one solver. */
export const MEASURES: readonly (readonly [label: string, text: (report: SolverReport) => string])[] = [
  ['Typical step', ({ stepTime }) => `${figure(stepTime.typical)} ms`],
  ['Worst step', ({ stepTime }) => `${figure(stepTime.worst)} ms`],
  [
    'Deepest overlap',
    ({ deepestOverlap: o }) =>
      o && o.depth >= LEAST_LENGTH ? `${lengthText(o.depth)}, "${o.body.name}" in "${o.other.name}"` : 'none',
  ],
  [
    'Worst joint gap',
    ({ worstJointError: { linear } }) =>
      linear && linear.error >= LEAST_LENGTH ? `${lengthText(linear.error)}, "${linear.joint.name}"` : 'none',
  ],
  [
    'Worst joint angle',
    ({ worstJointError: { angular } }) =>
      angular && angular.error >= LEAST_ANGLE
        ? `${Number(angular.error.toFixed(5))} rad, "${angular.joint.name}"`
        : 'none',
  ],
  ['Energy from nowhere', ({ energyGained }) => `${figure(Number(energyGained.toFixed(6)))} J`],
  [
    'Explosion',
    ({ explosion: e }) => (e ? `"${e.body.name}" at ${secondsText(e.time)}, ${figure(e.speed)} m/s` : 'none'),
  ],
  ['Passed through', ({ tunnelled }) => incidentsText(tunnelled, ` through "${tunnelled.first.at(0)?.through.name}"`)],
  ['Left the world', ({ leftWorld }) => incidentsText(leftWorld)],
  ['Entered a trigger', ({ triggered }) => incidentsText(triggered, ` into "${triggered.first.at(0)?.trigger.name}"`)],
  ['All asleep', ({ asleepAt }) => (asleepAt === null ? 'never' : `at ${secondsText(asleepAt)}`)],
  ['Near its finer run', ({ partsFromFinerRun: parts }) => (parts ? `until ${secondsText(parts.time)}` : 'throughout')],
];

/** What `--check` fails on, as the end of a sentence that starts with the solver. */
export function faultsOf({ explosion, tunnelled }: SolverReport): string[] {
  const [first] = tunnelled.first;
  const others = tunnelled.count > 1 ? `, the first of ${tunnelled.count}` : '';
  const cause = first?.crushed ? ' (a kinematic body crushes it, which no solver can prevent)' : '';
  return [
    ...(explosion ? [`explodes at ${secondsText(explosion.time)}, throwing "${explosion.body.name}"`] : []),
    ...(tunnelled.count > 0
      ? [
          `lets "${first.body.name}" pass through "${first.through.name}" at ${secondsText(first.time)}${others}${cause}`,
        ]
      : []),
  ];
}
