/** The driving scene: a person's or the autopilot's input into a session, and the session on to the screen. */
import type { CameraView, Obstruction } from '../../camera/camera-rig.js';
import { autopilot } from '../../drive/autopilot/autopilot.js';
import { raceAutopilot } from '../../drive/race/race-rules.js';
import { raceTime } from '../../drive/race/race-setup.js';
import type { BoardInput } from '../../vehicles/board-input.js';
import type { Action } from '../input/actions.js';
import { group, toggleChip, toolButton, valueChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import { CLOSE_DRAWER } from '../panels/drawer.js';
import { fixed } from '../panels/fields.js';
import { foot } from '../panels/foot.js';
import { RunningMean } from '../panels/running-mean.js';
import { solverSwitch } from '../panels/solver-switch.js';
import type { AppScene, SceneContext } from '../shell/scene.js';
import { bindCommands } from './input/drive-commands.js';
import { HELD, readInput, secondPersonActions } from './input/rider-input.js';
import type { HeldActions } from './input/rider-input.js';
import { MotionMode } from './motion-mode.js';
import type { DriveCommands } from './input/drive-commands.js';
import { cardColumn } from './card-column.js';
import { DriveCamera } from './drive-camera.js';
import type { DriveExtension } from './drive-extension.js';
import { DRIVE_EXTENSIONS } from './drive-extensions.js';
import { DriveHost } from './drive-host.js';
import { DriveHud } from './drive-hud.js';
import { DriveTwin } from './drive-twin.js';
import { EditorTool } from '../editor/editor-tool.js';
import { lapNews } from './lap-news.js';
import { rayLegend } from './ray-legend.js';
import { nextTrack, trackPicker } from './track-picker.js';
import { TuningPanel } from './tuning-panel.js';
import './drive.css';
import './result-sheet.css';

/** In m/s. Slower than this, a vehicle stands. */
const MOVING_SPEED = 2;
const CAMERA_LABELS = { chase: 'Chase', cockpit: 'Cockpit', orbit: 'Orbit' } as const;
const VEHICLE_LABELS = { board: 'Board', ball: 'Ball' } as const;

class DriveScene implements AppScene {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly tools: readonly Widget[];
  readonly overlay: Widget;
  readonly settled: Promise<void>;
  private readonly camera: DriveCamera;
  private readonly extensions: readonly DriveExtension[];
  private readonly stepTime = new RunningMean();
  private readonly tuning: TuningPanel;
  private readonly secondHeld: HeldActions;
  private readonly secondSubject: { teleports: number; readonly obstruction: Obstruction };
  private cameraView: CameraView;
  private piloted = false;
  private showRays = false;

  constructor(
    private readonly context: SceneContext,
    private readonly host: DriveHost,
  ) {
    this.camera = new DriveCamera(context.stage);
    this.tuning = new TuningPanel(host.run, context);
    context.settings.watch('camera', (mode) => (this.camera.rig.mode = mode));
    context.settings.watch('upTracking', (on) => (this.camera.rig.upTracking = on));
    context.settings.watch('rays', (on) => (this.showRays = on));
    this.cameraView = this.camera.follow(host.session, host.session.frame, 0);
    const commands = this.createCommands();
    this.secondHeld = secondPersonActions(
      () => host.shared && host.session.riders[1].stats.progress.finishTime === null,
    );
    this.secondSubject = { teleports: 0, obstruction: host.session.obstruction };
    const parts = { context, host, camera: this.camera };
    const tools = [new DriveTwin(parts, commands.solver), ...DRIVE_EXTENSIONS.map((extend) => extend(parts))];
    const editor = new EditorTool(parts);
    this.extensions = [editor, ...tools];
    this.settled = Promise.all([host.settled, ...this.extensions.flatMap(({ settled }) => settled ?? [])]).then(
      () => {},
    );
    for (const { grab } of this.extensions) {
      if (grab) this.camera.grabbers.push((line, event) => (host.subScene ? null : grab(line, event)));
    }
    const driving: Action[] = [
      ...Object.values(HELD),
      ...Object.values(commands),
      ...Object.values(this.secondHeld),
      ...this.camera.actions,
      ...tools.flatMap(({ actions }) => actions ?? []),
      CLOSE_DRAWER,
    ];
    const suspended = (): boolean => editor.editing;
    this.actions = [...driving.map((action) => ({ ...action, suspended })), ...editor.actions];
    this.header = group('drive-header', 'Track and solver', [
      trackPicker(host, commands.track),
      solverSwitch({
        keys: { other: commands.solver, both: commands.twin },
        current: () => host.mode,
        choose: (mode) => host.choose(mode),
        hasHavok: () => host.havok === 'ready',
      }),
      editor.header,
    ]);
    this.tools = [
      toolButton(commands.reset, 'reset'),
      toolButton(commands.tuning, 'sliders', () => this.tuning.drawer.open),
      ...this.extensions.flatMap(({ tools }) => tools ?? []),
    ];
    this.overlay = this.createOverlay(commands);
  }

  step(): void {
    const { session, run, subScene } = this.host;
    if (subScene) return subScene.step();
    const { lap } = session.stats;
    if (!this.extensions.some((each) => each.step?.())) run.step(...this.readInputs());
    this.stepTime.add(run.stepMilliseconds.leader);
    this.host.view.afterStep();
    this.tuning.record();
    for (const each of this.extensions) each.afterStep?.();
    const news = this.host.shared ? null : lapNews(lap, session.stats.lap);
    if (news) this.context.notices.flash(news);
  }

  follow(blend: number, seconds: number): void {
    const { session, view, subScene } = this.host;
    view.showRays = this.showRays;
    view.cockpit = this.camera.rig.mode === 'cockpit';
    this.cameraView = subScene
      ? subScene.follow(this.camera, blend, seconds)
      : this.camera.follow(session, view.draw(blend, seconds), seconds);
    if (this.host.shared) {
      this.secondSubject.teleports = session.riders[1].teleports;
      this.camera.followSecond({ session: this.secondSubject, frame: view.drawn(1) }, seconds);
    }
    for (const each of this.extensions) each.draw?.(blend, seconds);
  }

  state(): Record<string, unknown> {
    const { session, havok, mode } = this.host;
    return {
      track: session.track.name,
      solver: mode,
      havok,
      vehicle: session.vehicle,
      autopilot: this.piloted,
      time: session.time,
      ...structuredClone(session.frame),
      angularVelocity: session.body.angularVelocity,
      speed: session.speed,
      rideHeight: session.rideHeight,
      airborne: session.airborne,
      laps: session.laps,
      lapTime: session.lapTime,
      lapFault: session.lapFault,
      hullContacts: session.hullContacts,
      respawns: session.respawns,
      camera: this.camera.rig.mode,
      upTracking: this.camera.rig.upTracking,
      cameraPosition: [...this.cameraView.position],
      cameraUp: [...this.cameraView.up],
      cameraFov: this.cameraView.fov,
      ...Object.fromEntries(this.extensions.flatMap((each) => Object.entries(each.state?.() ?? {}))),
    };
  }

  /** One for each person. The autopilot drives only for the first. */
  private readInputs(): BoardInput[] {
    const { controls } = this.context;
    const { session, shared } = this.host;
    const pilot = !this.piloted ? {} : session.race ? raceAutopilot(session, 0) : autopilot(session);
    return [readInput(controls, pilot), ...(shared ? [readInput(controls, {}, this.secondHeld)] : [])];
  }

  /** Whether a person is moving, or is on the grid and about to. */
  private isUnderWay(): boolean {
    const { session, shared } = this.host;
    if (session.race && raceTime(session.steps) < 0) return true;
    return session.riders.slice(0, shared ? 2 : 1).some(({ speed }) => speed > MOVING_SPEED);
  }

  private createCommands(): DriveCommands {
    const { host } = this;
    const { rig } = this.camera;
    const { drawer } = this.tuning;
    const commands = bindCommands({
      solver: () => host.switchSolver(),
      twin: () => host.toggleTwin(),
      vehicle: () => host.switchVehicle(),
      autopilot: () => (this.piloted = !this.piloted),
      track: () => host.setTrack(nextTrack(host.library.current.id)),
      respawn: () => host.run.apply({ type: 'respawn' }),
      respawnSecond: () => host.run.apply({ type: 'respawn', rider: 1 }),
      reset: () => host.run.apply({ type: 'reset' }),
      camera: () => {
        this.context.settings.change({ camera: rig.nextMode() });
        if (rig.mode === 'orbit') this.context.notices.flash('Drag to orbit. Scroll or pinch to zoom.');
      },
      upTracking: () => this.context.settings.change({ upTracking: !rig.upTracking }),
      rays: () => this.context.settings.change({ rays: !this.showRays }),
      tuning: () => (drawer.open = !drawer.open),
    });
    return { ...commands, respawnSecond: { ...commands.respawnSecond, when: () => host.shared } };
  }

  private createOverlay(commands: DriveCommands): Widget {
    const { host, tuning } = this;
    const { rig } = this.camera;
    const hud = new DriveHud();
    const motion = new MotionMode();
    const legend = rayLegend();
    const dock = group('dock', 'Vehicle and view', [
      valueChip(commands.vehicle, 'Vehicle', () => VEHICLE_LABELS[host.session.vehicle]),
      toggleChip(commands.autopilot, 'Autopilot', () => this.piloted),
      valueChip(commands.camera, 'Camera', () => CAMERA_LABELS[rig.mode]),
      toggleChip(commands.upTracking, 'Up-tracking', () => rig.upTracking),
      toggleChip(commands.rays, 'Rays', () => this.showRays),
    ]);
    const cards = cardColumn([...this.extensions.flatMap(({ card }) => card ?? []), fixed(legend)]);
    const overlays = this.extensions.flatMap(({ overlay }) => overlay ?? []);
    const strips = foot(
      'Time',
      this.extensions.flatMap(({ strip }) => strip ?? []),
    );
    const widgets = [dock, cards, ...overlays, strips];
    return {
      root: element('div', { class: 'drive' }, tuning.drawer.root, ...widgets.map(({ root }) => root), hud.root),
      refresh: () => {
        const wasInMotion = motion.on;
        motion.refresh(this.context.playback.paused || host.subScene ? null : this.isUnderWay());
        hud.show(host.subScene?.readings ?? host.session, host.subScene ? null : this.stepTime.value, motion.on);
        legend.hidden = !this.showRays || !host.session.board;
        // What is put away is brought up to date first, since the rest is laid out by it.
        for (const widget of wasInMotion && motion.on ? overlays : widgets) widget.refresh();
        tuning.refresh();
      },
    };
  }
}

export async function createScene(context: SceneContext): Promise<AppScene> {
  return new DriveScene(context, await DriveHost.start(context));
}
