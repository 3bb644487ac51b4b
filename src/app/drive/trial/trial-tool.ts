/** The way into a time trial. All else is fetched when one is first asked for. */
import type { Action } from '../../input/actions.js';
import { toggleChip } from '../../panels/action-buttons.js';
import { element } from '../../panels/dom.js';
import { messageOf } from '../../shell/notices.js';
import type { DriveExtension, DriveParts } from '../drive-extension.js';
import { takeRecordingsWhile } from './rival-files.js';
import type { TrialActions } from './trial-actions.js';
import type { TrialStage } from './trial-stage.js';

export function trialTool(parts: DriveParts): DriveExtension {
  const { context, host } = parts;
  let stage: TrialStage | null = null;
  let loading = false;
  const isOn = (): boolean => stage?.trial.active === true && !host.subScene;

  async function load(): Promise<void> {
    loading = true;
    try {
      stage = new (await import('./trial-stage.js')).TrialStage(parts, actions);
      card.append(stage.card.root);
      overlay.append(stage.overlay.root);
      stage.trial.enter();
    } catch (error) {
      context.notices.warn(`The time trial could not be loaded: ${messageOf(error)}`);
    }
    loading = false;
    context.redraw();
  }

  function toggle(): void {
    if (host.subScene) return context.notices.flash('Go back to driving to start a time trial.');
    if (stage?.trial.active) stage.trial.leave();
    else if (stage) stage.trial.enter();
    else if (!loading) void load();
  }

  const group = 'Time trial';
  const actions: TrialActions = {
    toggle: { label: 'Time trial', group, keys: ['KeyL'], run: toggle },
    again: {
      label: 'Race again',
      group,
      keys: ['Enter'],
      pad: ['Y'],
      when: () => isOn() && stage?.trial.phase === 'finished',
      run: () => stage?.trial.restart(),
    },
    ghost: {
      label: 'Next ghost',
      group,
      keys: ['Semicolon'],
      pad: ['R3'],
      when: isOn,
      run: () => stage?.trial.rivals.next(),
    },
  };
  // A gamepad has no button to spare while driving.
  const byPad: Action = {
    label: 'Time trial, while paused',
    group,
    keys: [],
    pad: ['LB'],
    when: () => context.playback.paused && !host.subScene,
    run() {
      toggle();
      context.playback.paused = false;
    },
  };
  const chip = toggleChip(actions.toggle, 'Time trial', isOn);
  const card = element('div', { class: 'trial-column' }, chip.root);
  chip.root.style.pointerEvents = 'auto';
  const overlay = element('div');
  takeRecordingsWhile(isOn, (file) => void stage?.trial.raceFile(file));
  if (context.address.choice('trial', ['0', '1'], '0') === '1') void load();

  return {
    actions: [...Object.values(actions), byPad],
    card: {
      root: card,
      refresh() {
        card.hidden = host.subScene !== null;
        chip.refresh();
        stage?.card.refresh();
      },
    },
    overlay: { root: overlay, refresh: () => stage?.overlay.refresh() },
    // The drive waits for the trial, so that it does not roll off before the countdown.
    step: () => loading || (stage?.trial.step() ?? false),
    afterStep: () => stage?.afterStep(),
    draw: (blend, seconds) => stage?.draw(blend, seconds),
    state: () => ({ trial: stage?.state() ?? null }),
  };
}
