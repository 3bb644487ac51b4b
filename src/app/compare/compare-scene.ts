/** The compare scene: a person's own file, or one of our scenes, on both solvers at once. */
import { BUILT_IN_SCENES } from '../../compare/scene/built-in/built-in-scenes.js';
import { MODEL_EXTENSIONS } from '../../models/read-model.js';
import { SOLVERS } from '../../physics/world.js';
import { readInput } from '../drive/input/rider-input.js';
import type { Action } from '../input/actions.js';
import { orbitActions } from '../input/orbit-actions.js';
import { toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import { createTabs } from '../panels/tabs.js';
import { acceptDrops, pickFiles } from '../shell/file-drop.js';
import type { AppScene, SceneContext } from '../shell/scene.js';
import { bodyTab } from './body-tab.js';
import { bindCommands, ridingActions } from './compare-actions.js';
import type { Commands } from './compare-actions.js';
import { sceneChoice, solverNames, transport } from './compare-bars.js';
import { RATES } from './compare-host.js';
import { listenToPointer } from './compare-pointer.js';
import { CompareSession } from './compare-session.js';
import { reportTab } from './report-tab.js';
import '../lab/lab.css';
import './compare.css';

type Tab = 'report' | 'body';

const ACCEPTED_FILES = [...MODEL_EXTENSIONS, '.bin', '.mtl', 'image/*'].join();
/** In radians as seen, for each press of a key. */
const MOVE = 0.02;
/** The most bodies whose places `state` gives. */
const MAX_LISTED = 1000;

class CompareScene implements AppScene {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly tools: readonly Widget[];
  readonly overlay: Widget;
  readonly settled: Promise<void>;
  private readonly session: CompareSession;
  private readonly drawer = new Drawer('Report and plots');
  private readonly riding = ridingActions(() => this.session.ride !== undefined);
  private tab: Tab = 'report';

  constructor(private readonly context: SceneContext) {
    const session = (this.session = new CompareSession(context));
    const { host, view } = session;
    const commands = this.createCommands();
    // The board takes the keys that move the view.
    const moves = [
      commands.moveUp,
      commands.moveLeft,
      commands.moveDown,
      commands.moveRight,
      ...orbitActions(view.camera),
    ];
    this.actions = [
      ...Object.values(commands).filter((command) => !moves.includes(command)),
      ...moves.map((action) => ({ ...action, when: () => session.ride === undefined })),
      ...Object.values(this.riding),
    ];
    this.header = sceneChoice(host, commands);
    this.tools = [toolButton(commands.panel, 'sliders', () => this.drawer.open)];
    this.overlay = this.createOverlay(commands);
    listenToPointer(session, context, () => this.select('body'));
    acceptDrops('Drop a GLB, glTF, FBX or OBJ, with its side files', (files) => this.open(files));
    this.settled = host
      .start()
      .then(() => this.setSplit(context.address.choice('view', ['overlaid', 'split'], 'overlaid') === 'split'));
  }

  step(): void {
    this.session.step(readInput(this.context.controls, {}, this.riding));
  }

  follow(blend: number, seconds: number): void {
    this.session.follow(blend, seconds);
  }

  state(): Record<string, unknown> {
    const { host, view, timeline, hold, ride } = this.session;
    const { rate, seconds, report, progress, shown } = host;
    const placeOf = (body: number): object =>
      Object.fromEntries(timeline!.run.sides.map((_, side) => [SOLVERS[side], timeline!.moment.pose(side, body)]));
    const nameOf = (body: number): string => shown!.subject.scene.bodies[body].options.name;
    return structuredClone({
      ...view.layout,
      title: shown?.subject.title ?? null,
      notes: shown?.subject.notes ?? [],
      busy: host.loading !== null || (timeline?.behind ?? true),
      time: timeline ? Math.min(timeline.position, timeline.log.end) / timeline.run.rate : 0,
      bodies: timeline?.run.moving.slice(0, MAX_LISTED).map((body) => ({ name: nameOf(body), ...placeOf(body) })) ?? [],
      selected: view.selected === null ? null : nameOf(view.selected),
      held: hold !== undefined,
      board: timeline && ride ? placeOf(timeline.moment.board) : null,
      divergence: timeline?.run.divergence ?? null,
      rate,
      seconds,
      progress,
      report,
    });
  }

  private open(files: readonly File[]): void {
    this.tab = 'report';
    void this.session.host.open(files);
  }

  private select(tab: Tab): void {
    [this.tab, this.drawer.open] = [tab, true];
  }

  private get hasBoth(): boolean {
    return this.session.timeline?.run.sides.length === SOLVERS.length;
  }

  private setSplit(wanted: boolean): void {
    const [{ view }, split] = [this.session, wanted && this.hasBoth];
    view.layout = { ...view.layout, split };
    this.context.address.set('view', split ? 'split' : null);
  }

  private createOverlay(commands: Commands): Widget {
    const { session, drawer } = this;
    const pages = { report: reportTab(session), body: bodyTab(session, commands) };
    const tabs = createTabs(
      pages,
      () => this.tab,
      (tab) => this.select(tab),
    );
    drawer.heading.replaceWith(tabs.bar);
    drawer.body.append(...tabs.pages);
    drawer.open = true;
    const bars = [solverNames(session, commands), transport(session, commands)];
    const parts = [drawer.root, session.view.free, ...bars.map((bar) => bar.root)];
    const root = element('div', { class: 'lab compare with-drawer' }, ...parts);
    const refresh = (): void => {
      root.classList.toggle('split', session.view.layout.split);
      root.classList.toggle('stacked', session.view.layout.split && session.view.stacked);
      root.classList.toggle('riding', session.ride !== undefined);
      bars[0].root.hidden = !this.hasBoth;
      for (const bar of bars) bar.refresh();
      if (drawer.open) tabs.refresh();
    };
    return { root, refresh };
  }

  private createCommands(): Commands {
    const { session, drawer, context } = this;
    const { host, view } = session;
    const after = <Item>(items: readonly Item[], item: Item): Item => items[(items.indexOf(item) + 1) % items.length];
    const selectNext = (by: number): void => {
      session.selectNext(by);
      this.select('body');
    };
    return bindCommands({
      open: () => pickFiles(ACCEPTED_FILES, (files) => this.open(files), { multiple: true }),
      next: () => {
        const origins = [...BUILT_IN_SCENES, ...(host.files ? [host.files] : [])];
        void host.open(after(origins, host.shown?.subject.origin ?? origins[0]));
      },
      rate: () => {
        void host.setRate(after(RATES.map(Number), host.rate));
        context.notices.flash(`${host.rate} steps a second`);
      },
      ride: () => {
        session.toggleRide();
        drawer.open = false;
      },
      restart: () => session.restart(),
      back: () => session.seek((session.timeline?.position ?? 0) - 1),
      divergence: () => {
        session.jumpToDivergence();
        this.select('body');
      },
      previousBody: () => selectNext(-1),
      nextBody: () => selectNext(1),
      hold: () => session.toggleHold(),
      moveUp: () => session.move(0, MOVE),
      moveLeft: () => session.move(-MOVE, 0),
      moveDown: () => session.move(0, -MOVE),
      moveRight: () => session.move(MOVE, 0),
      split: () => this.setSplit(!view.layout.split),
      swap: () => this.hasBoth && (view.layout = { ...view.layout, solid: 1 - view.layout.solid }),
      close: () => {
        if (view.selected === null) session.selectNext(1);
        view.close = !view.close;
        view.camera.reset();
      },
      home: () => {
        view.close = false;
        view.camera.reset(host.shown?.subject.view);
      },
      panel: () => (drawer.open = !drawer.open),
      report: () => this.select('report'),
      body: () => this.select('body'),
      cancel: () => {
        if (session.hold) session.hold = undefined;
        else if (drawer.open) drawer.open = false;
        else if (session.ride) session.toggleRide();
        else view.selected = null;
      },
    });
  }
}

export function createScene(context: SceneContext): Promise<AppScene> {
  return Promise.resolve(new CompareScene(context));
}
