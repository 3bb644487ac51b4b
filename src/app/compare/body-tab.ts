/** The selected body's past on both solvers, as plots. */
import { divergenceText, figure, lengthText, SOLVER_LABELS } from '../../compare/scene/wording.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { group, toggleChip, toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, setText } from '../panels/dom.js';
import { note, onlyIf } from '../panels/fields.js';
import { LivePlot } from '../panels/live-plot.js';
import { DIVERGENCE_CSS, SOLVER_CSS } from '../render/palette.js';
import type { Commands } from './compare-actions.js';
import type { CompareSession } from './compare-session.js';
import { poseIn, RECORD } from './pose-log.js';
import type { Timeline } from './timeline.js';

/** In seconds: the most and the least that a plot spans. */
const WINDOW = { seconds: 20, minSeconds: 2, height: 92 } as const;
/** The most points in a line. */
const MAX_SAMPLES = 600;
const SERIES = SOLVERS.map((solver) => ({
  label: SOLVER_LABELS[solver],
  color: SOLVER_CSS[solver],
}));

/** From a body's record on each side, and its radius. */
type Values = (records: readonly Float32Array[], radius: number) => number[];
const each =
  (field: number): Values =>
  (records) =>
    records.map((record) => record[field]);
/** As a divergence is measured: by its place, or by how far its turn has carried its edge. */
const gap: Values = ([first, second = first], radius) => {
  const [a, b] = [poseIn(first), poseIn(second)];
  return [Math.max(vec3.distance(a.position, b.position), radius * quat.angleBetween(a.rotation, b.rotation))];
};

export function bodyTab(session: CompareSession, commands: Commands): Widget {
  const { view } = session;
  const plots: readonly (readonly [LivePlot, Values])[] = [
    [
      new LivePlot({
        ...WINDOW,
        title: 'Apart',
        unit: 'm',
        series: [{ label: '', color: '#ffffff' }],
        minSpan: 0.01,
        fromZero: true,
      }),
      gap,
    ],
    [new LivePlot({ ...WINDOW, title: 'Height', unit: 'm', series: SERIES, minSpan: 0.05 }), each(1)],
    [
      new LivePlot({ ...WINDOW, title: 'Speed', unit: 'm/s', series: SERIES, minSpan: 0.1, fromZero: true }),
      each(RECORD.speed),
    ],
    [
      new LivePlot({ ...WINDOW, title: 'Spin', unit: 'rad/s', series: SERIES, minSpan: 0.1, fromZero: true }),
      each(RECORD.spin),
    ],
  ];
  const facts = element('p', { class: 'note' });

  function plot({ log, moment, run }: Timeline, body: number, end: number): void {
    const records = run.sides.map(() => new Float32Array(RECORD.size));
    const { radius } = run.geometry[body];
    const start = Math.max(0, end - WINDOW.seconds * run.rate);
    const stride = Math.ceil((end - start + 1) / MAX_SAMPLES);
    for (const [chart] of plots) chart.clear();
    // Samples stay on the same steps as the window slides, or a line's spikes would flicker.
    for (let next = start - (start % stride); next < end + stride; next += stride) {
      const step = Math.min(next, end);
      records.forEach((record, side) => log.read(step, record, moment.recordOf(side, body)));
      for (const [chart, values] of plots) chart.push(step / run.rate, values(records, radius));
    }
    for (const [chart] of plots) chart.mark(run.divergence && { time: run.divergence.time, color: DIVERGENCE_CSS });
    const { motion, mass } = run.sides[0].bodies[body];
    const weight = motion !== 'dynamic' ? 'Kinematic' : Number.isFinite(mass) ? `${figure(mass)} kg` : 'Infinite mass';
    const first =
      run.divergence?.body.index === body ? ` ${divergenceText(run.divergence)}: the first divergence.` : '';
    setText(facts, `${weight}. Its two copies are ${lengthText(gap(records, radius)[0])} apart.${first}`);
  }

  let shown: readonly unknown[] = [];
  const charts: Widget = {
    root: element('div', { class: 'findings' }, facts, ...plots.map(([chart]) => chart.root)),
    refresh() {
      const timeline = session.timeline!;
      const now = [timeline, view.selected!, Math.min(timeline.position, timeline.log.end)] as const;
      if (now.some((value, i) => value !== shown[i])) plot(...now);
      shown = now;
      for (const [chart] of plots) chart.refresh();
    },
  };
  const name = element('b', { role: 'status' });
  const nameOf = (): string =>
    session.host.shown?.subject.scene.bodies[view.selected ?? -1]?.options.name ?? 'No body selected';
  return group('body', 'Body', [
    group('body-choice', 'Choice of body', [
      toolButton(commands.previousBody, 'left'),
      { root: name, refresh: () => setText(name, nameOf()) },
      toolButton(commands.nextBody, 'right'),
    ]),
    onlyIf(
      () => view.selected === null,
      note('Click a body for its plots. Drag one to pull it on both solvers at once.'),
    ),
    onlyIf(
      () => view.selected !== null,
      group('choices', 'Actions', [
        toggleChip(commands.close, 'Close-up', () => view.close),
        toggleChip(commands.hold, 'Hold', () => session.hold !== undefined),
      ]),
    ),
    onlyIf(() => view.selected !== null, charts),
  ]);
}
