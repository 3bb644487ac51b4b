/** The lab scene: workers run an experiment to its end, and the page plays the result beside the exact answer. */
import { EXPERIMENTS, GROUPS } from '../../compare/lab/experiments.js';
import { makeSettings } from '../../compare/lab/settings.js';
import type { LabSettings } from '../../compare/lab/settings.js';
import type { Action } from '../input/actions.js';
import { orbitActions } from '../input/orbit-actions.js';
import { group, toggleChip, toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, required } from '../panels/dom.js';
import { CLOSE_DRAWER } from '../panels/drawer.js';
import { Scrubber } from '../panels/scrubber.js';
import { project } from '../render/framing.js';
import { measureScreen } from '../render/screen.js';
import type { AppScene, SceneContext } from '../shell/scene.js';
import { BodyLabels } from './body-labels.js';
import { bindCommands } from './lab-actions.js';
import type { LabCommands } from './lab-actions.js';
import { parametersOf } from './lab-address.js';
import { LabCamera } from './lab-camera.js';
import { LabHost } from './lab-host.js';
import type { RecordedRun } from './lab-host.js';
import { LabPanel, TABS } from './lab-panel.js';
import type { Tab } from './lab-panel.js';
import { LabView } from './lab-view.js';
import { Playhead } from './playhead.js';
import { poseAt } from './recording.js';
import './lab.css';

class LabScene implements AppScene {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly tools: readonly Widget[];
  readonly overlay: Widget;
  readonly settled: Promise<void>;
  private readonly host: LabHost;
  private readonly panel: LabPanel;
  private readonly view: LabView;
  private readonly camera = new LabCamera();
  private readonly labels = new BodyLabels();
  private readonly playhead = new Playhead();
  /** Laid out by the style sheet over the part of the view that no panel covers. */
  private readonly free = element('div', { class: 'free-view' });
  private tab: Tab;
  private playing: RecordedRun | null = null;

  constructor(private readonly context: SceneContext) {
    this.tab = context.address.choice('tab', TABS, 'experiment');
    this.host = new LabHost(context, () => this.catchUp());
    this.settled = this.host.settled;
    this.view = new LabView(context.stage);
    this.panel = new LabPanel(
      this.host,
      context.notices,
      this.playhead,
      () => this.tab,
      (tab) => this.select(tab),
    );
    const commands = this.createCommands();
    this.actions = [...Object.values(commands), ...orbitActions(this.camera), CLOSE_DRAWER];
    this.header = group('lab-header', 'Choice of experiment', [
      toolButton(commands.previous, 'left'),
      this.createPicker(),
      toolButton(commands.next, 'right'),
    ]);
    this.tools = [toolButton(commands.panel, 'sliders', () => this.panel.drawer.open)];
    const transport = group('transport glass', 'Replay', [
      toolButton(commands.replay, 'reset'),
      this.createScrubber(),
      toggleChip(commands.loop, 'Loop', () => this.playhead.loop),
      toggleChip(commands.close, 'Close-up', () => this.camera.close),
    ]);
    required('view').after(this.labels.root);
    this.overlay = {
      root: element('div', { class: 'lab with-drawer' }, this.panel.drawer.root, this.free, transport.root),
      refresh: () => {
        this.panel.refresh();
        transport.refresh();
      },
    };
    this.select(this.tab);
  }

  step(): void {
    this.playhead.advance();
  }

  follow(blend: number): void {
    const recorded = this.playing;
    const step = this.playhead.between(blend);
    const screen = measureScreen(this.free);
    const view = recorded && this.camera.view(recorded, step / recorded.settings.rate, screen);
    if (view) this.context.stage.setView(view);
    const anchors = this.view.draw(recorded, step, {
      eye: view?.position ?? [0, 0, 0],
      pixel: (point) => 1 / ((view && project(point, view, screen))?.scale ?? Infinity),
    });
    this.labels.root.hidden = !view;
    if (view) this.labels.show(anchors, view, screen);
  }

  state(): Record<string, unknown> {
    const { settings, havok, busy, headline, sweep, scoreboard } = this.host;
    const { step, time, duration, loop } = this.playhead;
    const sides = Object.entries(this.playing?.sides ?? {}).flatMap(([solver, side]) => {
      if (!side) return [];
      const moving = side.bodies.filter(({ motion }) => motion === 'dynamic');
      return [[solver, { ...side.samples[step], positions: moving.map((body) => poseAt(body, step).position) }]];
    });
    return structuredClone({
      ...settings,
      tab: this.tab,
      havok,
      busy,
      time,
      duration,
      loop,
      now: Object.fromEntries(sides) as unknown,
      result: headline.results.at(0) ?? null,
      sweep: { running: sweep.running, results: sweep.results },
      scoreboard: { running: scoreboard.running, results: scoreboard.results },
    });
  }

  private catchUp(): void {
    const { host, playhead, context } = this;
    host.want(this.tab === 'experiment' ? null : this.tab);
    const { recorded } = host;
    if (recorded && recorded.settings !== this.playing?.settings) {
      // A paused picture keeps its moment, so that a slider shows what it changes there.
      const time = context.playback.paused && recorded.experiment === this.playing?.experiment ? playhead.time : 0;
      playhead.load(recorded.sides.custom.samples.length - 1, recorded.settings.rate, time);
      context.playback.setStepRate(recorded.settings.rate);
    }
    this.playing = recorded;
    context.redraw();
  }

  private select(tab: Tab): void {
    this.tab = tab;
    this.panel.drawer.open = true;
    this.context.address.set('tab', tab === 'experiment' ? null : tab);
    this.catchUp();
  }

  /** `index` wraps round. The step rate is kept. */
  private choose(index: number): void {
    const { name } = EXPERIMENTS[(index + EXPERIMENTS.length) % EXPERIMENTS.length];
    this.replaceSettings(makeSettings(name, {}, this.host.settings.rate));
  }

  /** Offers to undo it, if a person had changed any. */
  private replaceSettings(settings: LabSettings): void {
    const { host, context } = this;
    const [before, { title }] = [host.settings, host.experiment];
    host.change(settings);
    if (parametersOf(before).toString() === parametersOf(makeSettings(before.experiment, {}, settings.rate)).toString())
      return;
    context.drafts.offerUndo(`your settings for ${title}`, () => this.replaceSettings(before));
  }

  private createCommands(): LabCommands {
    const { host, playhead, camera, context } = this;
    const { drawer } = this.panel;
    return bindCommands({
      previous: () => this.choose(EXPERIMENTS.indexOf(host.experiment) - 1),
      next: () => this.choose(EXPERIMENTS.indexOf(host.experiment) + 1),
      defaults: () => this.replaceSettings(makeSettings(host.settings.experiment)),
      replay: () => {
        context.playback.paused = false;
        playhead.seek(0);
      },
      back: () => {
        context.playback.paused = true;
        playhead.seek(playhead.step - 1);
      },
      loop: () => (playhead.loop = !playhead.loop),
      close: () => (camera.close = !camera.close),
      home: () => camera.reset(),
      panel: () => (drawer.open = !drawer.open),
      experiment: () => this.select('experiment'),
      sweep: () => this.select('sweep'),
      scoreboard: () => this.select('scoreboard'),
    });
  }

  private createPicker(): Widget {
    const options = GROUPS.map(({ title: label, experiments }) =>
      element(
        'optgroup',
        { label },
        ...experiments.map(({ name, title }) => element('option', { value: name }, title)),
      ),
    );
    const root = element('select', { class: 'chip', 'aria-label': 'Experiment' }, ...options);
    root.addEventListener('change', () => this.choose(root.selectedIndex));
    let shown = '';
    return {
      root,
      refresh: () => {
        // Only on a change: writing the value each frame would undo a choice being made in the open list.
        if (shown !== this.host.settings.experiment) root.value = shown = this.host.settings.experiment;
      },
    };
  }

  private createScrubber(): Widget {
    const { playhead } = this;
    const scrubber = new Scrubber((step) => {
      this.context.playback.paused = true;
      playhead.seek(step);
    });
    return {
      root: element('div', { class: 'scrubber' }, scrubber.slider, scrubber.clock),
      refresh: () => scrubber.show(playhead.step, playhead.steps, `${playhead.time.toFixed(3)} s`),
    };
  }
}

export function createScene(context: SceneContext): Promise<AppScene> {
  return Promise.resolve(new LabScene(context));
}
