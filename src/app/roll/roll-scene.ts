/** The ball runner: a person's or a pilot's input into a session, and the session on to the screen and the speakers. */
import { clamp } from '../../core/math/scalar.js';
import type { RunnerEvent, RunnerInput } from '../../runner/game.js';
import { STEP } from '../../runner/motion.js';
import type { Action } from '../input/actions.js';
import { group, toggleChip, toolButton, valueChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, required } from '../panels/dom.js';
import { CLOSE_DRAWER } from '../panels/drawer.js';
import { solverSwitch } from '../panels/solver-switch.js';
import { browserStorage } from '../shell/browser-store.js';
import { acceptDrops, pickFiles } from '../shell/file-drop.js';
import type { AppScene, SceneContext } from '../shell/scene.js';
import { BestScores } from './best-scores.js';
import { DragSteering } from './drag-steering.js';
import { soundEvent } from './event-sounds.js';
import { levelDrawer } from './level-drawer.js';
import { LevelSource } from './level-source.js';
import { bindCommands, HELD } from './roll-actions.js';
import type { RollCommands } from './roll-actions.js';
import { gemCount, RollHud } from './roll-hud.js';
import { PILOT_LABELS, RollPilots } from './roll-pilots.js';
import type { RollSession } from './roll-session.js';
import { RollSolvers } from './roll-solvers.js';
import { RollTwin } from './roll-twin.js';
import { pathLegend } from './view/candidate-paths.js';
import { RollView } from './view/roll-view.js';
import './roll.css';

const CAMERA_LABELS = { chase: 'Chase', high: 'High', low: 'Low' } as const;
/** In seconds after a try ends. A jump pressed sooner came too late to save the ball, and does not ask for more. */
const LATE_JUMP = { lost: 0.2, won: 1 } as const;
/** In seconds: how long a pilot's loss stays on show. */
const PILOT_WAIT = 1.2;
/** Steering for each metre between the ball and a drag's goal. It closes the gap in a fifth of a second. */
const DRAG_GAIN = 1.2;

class RollScene implements AppScene {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly tools: readonly Widget[];
  readonly overlay: Widget;
  readonly settled: Promise<void>;
  private readonly session: RollSession;
  private readonly commands: RollCommands;
  private readonly view: RollView;
  private readonly twin: RollTwin;
  private readonly drag: DragSteering;
  private readonly scores: BestScores;
  private readonly levelPanel: ReturnType<typeof levelDrawer>;
  /** `tapped` waits for the next step. `spent` is a press that started a try, and must be let go before it jumps. */
  private jump: 'idle' | 'tapped' | 'spent' = 'idle';
  private run = { assisted: false, record: false };
  private showPaths = true;

  constructor(
    private readonly context: SceneContext,
    private readonly source: LevelSource,
    private readonly solvers: RollSolvers,
    private readonly pilots: RollPilots,
  ) {
    const { music } = source;
    this.session = solvers.session;
    this.settled = pilots.settled.then(() => solvers.settled);
    this.scores = new BestScores(browserStorage, (text) => context.notices.warn(text));
    this.view = new RollView(context.stage, this.session);
    context.settings.watch('runnerCamera', (mode) => (this.view.camera.mode = mode));
    const commands = (this.commands = this.createCommands());
    this.levelPanel = levelDrawer(source, commands);
    this.twin = new RollTwin(context, this.session, commands.solver);
    this.drag = new DragSteering(required('view'), {
      offset: () => -this.session.leader.position[0],
      press: () => this.session.status !== 'finished' && this.proceed(),
      jump: () => (this.jump = 'tapped'),
    });
    source.onChange = () => this.restart();
    acceptDrops('Drop a song or a level', (files) => void source.open(files));

    this.actions = [
      ...Object.values(HELD),
      ...Object.values(commands),
      ...this.twin.actions,
      ...music.actions,
      CLOSE_DRAWER,
    ];
    this.header = group('roll-header', 'Level and solver', [
      toggleChip(commands.level, 'Level', () => this.levelPanel.drawer.open),
      solverSwitch({
        keys: { other: commands.solver, both: commands.twin },
        current: () => solvers.mode,
        choose: (mode) => solvers.choose(mode),
        hasHavok: () => solvers.havok === 'ready',
      }),
    ]);
    this.tools = [toolButton(commands.restart, 'reset'), ...music.tools];
    this.overlay = this.createOverlay();
  }

  step(): void {
    const { session } = this;
    const { pilot } = this.pilots;
    const own = this.readPerson();
    if (pilot && session.lost && session.ended > PILOT_WAIT) this.retry();
    if (pilot || own.steer !== 0) session.start();
    let input = own;
    if (pilot && session.status === 'running') {
      const advice = pilot.decide(session.leader);
      input = { steer: own.steer || advice.steer, jump: own.jump || advice.jump };
      this.run = { assisted: true, record: false };
    }
    const moved = session.step(input);
    const events = moved ? session.leader.events : [];
    this.view.afterStep(events);
    this.twin.afterStep(moved);
    for (const event of events) this.react(event);
  }

  follow(blend: number, seconds: number): void {
    const { session, view } = this;
    const { playback } = this.context;
    view.draw(blend, seconds, this.showPaths ? this.pilots.candidates : []);
    this.twin.draw(view, blend, seconds);
    // After a win the music plays out.
    const sounding = !playback.paused && (session.status === 'running' || session.status === 'finished');
    this.source.music.follow(session.leader.time + session.ended - (1 - blend) * STEP, sounding, playback.rate);
  }

  state(): Record<string, unknown> {
    const { session, source, solvers, view } = this;
    const { level, ball, time, grounded, checkpoint, retries, gems, score, worstBeatError } = session.leader;
    const { title, seed, difficulty, speed, beats, checkpoints } = level;
    return {
      solver: solvers.mode,
      havok: solvers.havok,
      status: session.status,
      pilot: this.pilots.name,
      candidates: this.pilots.candidates.length,
      time,
      position: ball.position,
      velocity: ball.velocity,
      grounded,
      progress: session.progress,
      checkpoint,
      retries,
      gems,
      score,
      best: structuredClone(this.scores.of(source.key)),
      worstBeatErrorMs: 1000 * worstBeatError,
      level: {
        title,
        seed,
        difficulty,
        speed,
        bpm: source.song.bpm,
        beats: beats.length,
        gems: gemCount(level),
        checkpoints: checkpoints.length,
        key: source.key,
      },
      music: source.music.state(),
      camera: view.camera.mode,
      cameraPosition: view.view && [...view.view.position],
      reducedMotion: view.calm,
      ...this.twin.state(),
    };
  }

  private readPerson(): RunnerInput {
    const { controls } = this.context;
    const held = controls.strength(this.commands.jump) > 0;
    const jump = this.jump === 'tapped' || (held && this.jump !== 'spent');
    if (this.jump === 'tapped' || !held) this.jump = 'idle';
    const { goal } = this.drag;
    const dragged = goal === null ? 0 : clamp(DRAG_GAIN * (goal + this.session.leader.position[0]), -1, 1);
    return { steer: controls.axis(HELD.left, HELD.right) || dragged, jump };
  }

  /** Does what a press means outside a try: start, retry or go on. Returns false during one. */
  private proceed(): boolean {
    const { session } = this;
    if (session.status === 'running') return false;
    if (session.status === 'ready') session.start();
    else if (session.lost && session.ended >= LATE_JUMP.lost) this.retry();
    else if (session.ended >= LATE_JUMP.won) this.source.next(true);
    return true;
  }

  private retry(): void {
    if (this.session.leader.checkpoint === 0) this.run = { assisted: false, record: false };
    this.session.retry();
    this.drag.recenter();
  }

  private restart(): void {
    this.run = { assisted: false, record: false };
    this.session.restart(this.source.level);
    this.drag.recenter();
  }

  private react(event: RunnerEvent): void {
    soundEvent(this.source.music, event);
    if (this.run.assisted || !['checkpoint', 'finished', 'fell', 'crashed'].includes(event.type)) return;
    const { score } = this.session.leader;
    const { key } = this.source;
    this.run.record ||= score > (this.scores.of(key)?.score ?? 0);
    this.scores.record(key, { score, progress: this.session.progress });
  }

  private createCommands(): RollCommands {
    const { solvers, session, source } = this;
    return bindCommands({
      jump: () => (this.jump = this.proceed() ? 'spent' : 'tapped'),
      retry: () => this.retry(),
      restart: () => this.restart(),
      next: () => source.next(session.status === 'finished'),
      solver: () => solvers.switchSolver(),
      twin: () => solvers.toggleTwin(),
      pilot: () => this.pilots.next(),
      camera: () => {
        this.view.camera.nextMode();
        this.context.settings.change({ runnerCamera: this.view.camera.mode });
      },
      paths: () => (this.showPaths = !this.showPaths),
      level: () => (this.levelPanel.drawer.open = !this.levelPanel.drawer.open),
      open: () => pickFiles('.json,audio/*', (files) => void source.open(files), { multiple: true }),
      save: () => source.save(),
    });
  }

  private createOverlay(): Widget {
    const { commands, session, source, twin, pilots } = this;
    const hud = new RollHud(commands);
    const legend = pathLegend();
    const paths = toggleChip(commands.paths, 'Paths', () => this.showPaths);
    const dock = group('roll-dock', 'Pilot and view', [
      paths,
      valueChip(commands.pilot, 'Pilot', () => PILOT_LABELS[pilots.name]),
      valueChip(commands.camera, 'Camera', () => CAMERA_LABELS[this.view.camera.mode]),
    ]);
    const widgets = [dock, this.levelPanel, source.music.drawer];
    const cards = element('div', { class: 'roll-cards' }, twin.panel.card, legend);
    return {
      root: element('div', { class: 'roll' }, hud.root, cards, twin.panel.drawer.root, ...widgets.map((it) => it.root)),
      refresh: () => {
        hud.show(session, { ...this.run, best: this.scores.of(source.key), bpm: source.song.bpm });
        paths.root.hidden = pilots.name !== 'planner';
        legend.hidden = paths.root.hidden || !this.showPaths;
        for (const widget of [...widgets, twin]) widget.refresh();
      },
    };
  }
}

export async function createScene(context: SceneContext): Promise<AppScene> {
  const source = await LevelSource.start(context);
  return new RollScene(context, source, await RollSolvers.start(context, source.level), new RollPilots(context));
}
