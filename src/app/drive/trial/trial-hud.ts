/** What is read while driving: the clock in the corner, and the countdown, splits and warnings in the middle. */
import { DRIVE_STEP } from '../../../drive/drive-session.js';
import { clamp } from '../../../core/math/scalar.js';
import type { Widget } from '../../panels/action-buttons.js';
import { element, readouts, setAttribute, setText } from '../../panels/dom.js';
import type { DriveHost } from '../drive-host.js';
import { formatGap, formatTime, gateName } from './trial-words.js';
import type { Trial } from './trial.js';

/** In seconds of the lap: how long "Go" stays, and a split. */
const [GO_TIME, SPLIT_TIME] = [0.7, 2];

/** Green ahead and red behind. With nothing to compare, it is empty. */
export function showGap(node: HTMLElement, time: number | undefined, other: number | undefined): HTMLElement {
  const gap = time === undefined || other === undefined ? null : time - other;
  setText(node, gap === null ? '' : formatGap(gap));
  setAttribute(node, 'class', gap !== null && gap > 0 ? 'gap behind' : 'gap ahead');
  return node;
}

/** It lies where the drive's own lap card does, which gives way. */
export function trialClock(trial: Trial, host: DriveHost): Widget {
  const [gates, time] = [element('p', { class: 'caption' }), element('p', { class: 'lap-time' })];
  const [bar, best] = [element('i'), element('dd')];
  const meter = element('div', { class: 'meter' }, bar);
  const card = element('section', { class: 'glass lap', 'aria-label': 'Trial clock' }, gates, time, meter);
  card.append(readouts({ Best: best }));
  return {
    root: element('div', { class: 'hud' }, card),
    refresh() {
      if (!trial.attempt) return;
      const { track, lapDistance } = host.session;
      const { progress, finished } = trial.attempt;
      setText(gates, `Gates ${progress.splits.length} / ${track.checkpoints.length}`);
      setText(time, formatTime(Math.min(progress.time ?? Infinity, host.run.steps * DRIVE_STEP)));
      setText(best, trial.rivals.best ? formatTime(trial.rivals.best.time) : '–');
      bar.style.scale = `${finished ? 1 : clamp(lapDistance / track.route.length, 0, 1)} 1`;
    },
  };
}

export function trialBanner(trial: Trial, host: DriveHost): Widget {
  const count = element('p', { class: 'trial-count', role: 'timer' });
  const [gate, time, gap] = [element('span'), element('b'), element('b')];
  const split = element('p', { class: 'glass trial-split', role: 'status' }, gate, time, gap);
  const warning = element('p', { class: 'glass trial-missed', role: 'alert' });
  return {
    root: element('div', { class: 'trial-banner' }, count, split, warning),
    refresh() {
      if (!trial.attempt) return;
      const now = host.run.steps * DRIVE_STEP;
      const { splits, missed } = trial.attempt.progress;
      const { length } = host.session.track.checkpoints;
      const racing = trial.phase === 'racing';
      setText(count, trial.count > 0 ? String(trial.count) : now < GO_TIME ? 'Go' : '');
      const last = splits.findLastIndex((each) => each <= now);
      split.hidden = !racing || last < 0 || now > splits[last] + SPLIT_TIME;
      if (!split.hidden) {
        setText(gate, gateName(last, length));
        setText(time, formatTime(splits[last]));
        showGap(gap, splits[last], trial.reference?.splits[last]);
      }
      warning.hidden = !racing || missed === null;
      if (missed !== null) setText(warning, `${gateName(missed, length)} missed. Go back through it, or reset.`);
    },
  };
}
