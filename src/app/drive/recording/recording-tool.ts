/** Recordings in the driving scene: a drawer to save and open them, and a card and a strip while one plays. */
import { CANNOT_HOLD_MODEL } from '../../../drive/recording/tape.js';
import { MAX_MINUTES } from '../../../drive/recording/recording.js';
import { leaderAt } from '../../../drive/recording/vehicle-rows.js';
import { DRIVE_STEP } from '../../../drive/drive-session.js';
import { DEFAULT_STEP_RATE } from '../../../physics/clock.js';
import { SOLVERS } from '../../../physics/world.js';
import type { Action } from '../../input/actions.js';
import { COMMON_KEYS } from '../../input/common-keys.js';
import { actionChip, toolButton } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, element, iconButton, setText } from '../../panels/dom.js';
import { Drawer } from '../../panels/drawer.js';
import { SOLVER_LABELS } from '../../panels/solver-switch.js';
import { acceptDrops, pickFiles } from '../../shell/file-drop.js';
import type { SceneContext } from '../../shell/scene.js';
import type { DriveExtension, DriveParts } from '../drive-extension.js';
import { formatLap } from '../lap-format.js';
import { importTracks, looksLikeTrack } from '../../saved-tracks/track-transfer.js';
import { TimelineStrip } from '../timeline/timeline-strip.js';
import { offerAsRival } from '../trial/rival-files.js';
import { RecordingController } from './recording-controller.js';
import type { Simulation } from './recording-player.js';
import './recording.css';

const FULL = 'The recording is full. It can still be saved, but takes no more until the drive starts afresh.';

function clock(steps: number): string {
  return formatLap(steps * DRIVE_STEP);
}

function describeOutcome({ solver, steps, firstDifference, distance }: Simulation): string {
  const name = solver ? SOLVER_LABELS[solver] : 'As driven, it';
  if (firstDifference === null) return `${name} repeats all ${steps} steps, bit for bit.`;
  return `${name} first differs at step ${firstDifference} (${clock(firstDifference)}) and strays up to ${distance.max.toFixed(3)} m.`;
}

function playerCard(controller: RecordingController, { playback }: SceneContext): Widget {
  const name = element('p', { class: 'file-name' });
  const outcome = element('p', { class: 'outcome', role: 'status' });
  const simulate = SOLVERS.map((solver) => {
    const chip = button('chip', [SOLVER_LABELS[solver]], () => void controller.simulate(solver));
    chip.dataset.solver = solver;
    chip.setAttribute('aria-label', `Simulate on ${SOLVER_LABELS[solver]}`);
    return chip;
  });
  const asDriven = button('chip', ['As driven'], () => void controller.simulate(null));
  asDriven.setAttribute('aria-label', 'Simulate as driven');
  const goThere = button('chip', ['Go to first difference'], () => {
    playback.paused = true;
    controller.player?.seek(controller.player.simulation?.firstDifference ?? 0);
  });
  const takeOver = button('chip', ['Take over'], () => void controller.takeOver());
  takeOver.title = 'Drive on from here. Your own run is set aside.';
  const back = button('chip', ['Back to my run'], () => controller.backToRun());
  const root = element(
    'section',
    { class: 'glass recording-card', 'aria-label': 'Recording', hidden: '' },
    name,
    element('div', { class: 'choices' }, element('span', {}, 'Simulate on'), ...simulate, asDriven),
    outcome,
    element('div', { class: 'choices' }, goThere, takeOver, back),
  );
  return {
    root,
    refresh() {
      const { player, busy } = controller;
      root.hidden = !player;
      if (!player) return;
      const { simulation } = player;
      setText(name, player.fileName);
      setText(outcome, simulation ? describeOutcome(simulation) : '');
      asDriven.hidden = !player.usesBothSolvers;
      takeOver.hidden = player.recording.setup.race?.people === 0;
      goThere.hidden = !simulation?.firstDifference;
      for (const chip of [...simulate, asDriven, takeOver]) chip.disabled = busy;
    },
  };
}

function playerStrip(controller: RecordingController, { playback }: SceneContext): Widget {
  const pause = iconButton('pause', 'Pause the recording', () => (playback.paused = true));
  const play = iconButton('play', 'Play the recording', () => {
    if (controller.player?.ended) controller.player.seek(0);
    playback.paused = false;
  });
  const strip = new TimelineStrip({
    label: 'Recording',
    stride: DEFAULT_STEP_RATE,
    before: [play, pause],
    seek(step) {
      playback.paused = true;
      controller.player?.seek(step);
    },
  });
  const { root } = strip;
  root.classList.add('recording-strip');
  return {
    root,
    refresh() {
      const { player } = controller;
      root.hidden = !player;
      if (!player) return;
      const { at, marks, recording } = player;
      play.hidden = !playback.paused && !player.ended;
      pause.hidden = !play.hidden;
      const text = `${clock(at)} / ${clock(recording.steps)}`;
      strip.show({ first: 0, last: recording.steps, at, solver: leaderAt(recording, 0).solver, marks, text });
    },
  };
}

export function recordingTool({ context, host }: DriveParts): DriveExtension {
  const controller = new RecordingController(context, host);
  const { recorder } = controller;
  const drawer = new Drawer('Recordings');
  const sort = async (files: readonly File[]): Promise<void> => {
    const isTrack = await Promise.all(files.map((file) => looksLikeTrack(file)));
    const tracks = files.filter((_, i) => isTrack[i]);
    await importTracks(tracks, host.library, context.notices);
    const recording = files.find((_, i) => !isTrack[i]);
    if (recording && !offerAsRival(recording)) await controller.open(recording);
  };
  const take = (files: readonly File[]): void => {
    drawer.open = false;
    void sort(files);
  };
  acceptDrops('Drop a track to open it, or a recording to play it', take);
  const actions = {
    panel: { label: 'Recordings', group: 'Panels', keys: ['Digit8'], run: () => (drawer.open = !drawer.open) },
    save: { label: 'Save this run', group: 'Recordings', keys: COMMON_KEYS.save, run: () => controller.save() },
    open: {
      label: 'Open a recording',
      group: 'Recordings',
      keys: COMMON_KEYS.open,
      run: () => pickFiles('.json', take),
    },
  } satisfies Record<string, Action>;
  const length = element('p');
  const afresh = button('chip', ['Start afresh'], () => host.run.setTrack(host.session.track));
  drawer.body.append(
    length,
    element(
      'div',
      { class: 'choices' },
      actionChip(actions.save, 'Save this run').root,
      actionChip(actions.open, 'Open…').root,
      afresh,
    ),
    element(
      'p',
      { class: 'note' },
      `Every run is recorded from its start, for up to ${MAX_MINUTES} minutes. A new track starts a new one. `,
      'Drop a saved file anywhere on the page to play it.',
    ),
  );
  let wasFull = false;
  return {
    actions: Object.values(actions),
    tools: [toolButton(actions.panel, 'record', () => drawer.open)],
    overlay: {
      root: drawer.root,
      refresh() {
        if (!drawer.open) return;
        const recorded = `${clock(recorder.steps)} recorded${recorder.full ? ' (full)' : ''}`;
        const own = recorder.keepsTrack ? recorded : CANNOT_HOLD_MODEL;
        setText(length, controller.player ? `Playing ${controller.player.fileName}` : own);
      },
    },
    card: playerCard(controller, context),
    strip: playerStrip(controller, context),
    settled: controller.keeper.opened,
    step: () => controller.keeper.busy,
    afterStep() {
      if (recorder.full && !wasFull && host.session.track.file) context.notices.warn(FULL);
      wasFull = recorder.full;
    },
    draw: () => controller.checkDrive(),
    state() {
      const { player } = controller;
      const recording = { steps: recorder.steps, full: recorder.full };
      if (!player) return { recording, watching: null };
      const { solver, position } = player.vehicle;
      const { simulation } = player;
      const watching = {
        file: player.fileName,
        track: player.recording.track.name,
        step: player.at,
        steps: player.recording.steps,
        solver,
        position,
        simulation: simulation && {
          solver: simulation.solver ?? 'both',
          firstDifference: simulation.firstDifference,
          distance: simulation.distance,
        },
      };
      return { recording, watching };
    },
  };
}
