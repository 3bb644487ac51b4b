/** The collider workshop: a worker builds a model's colliders, and the page shows them, scales them and tries them out. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import type { Action } from '../input/actions.js';
import { orbitActions } from '../input/orbit-actions.js';
import { actionChip, group, toggleChip, toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, required, setText } from '../panels/dom.js';
import { solverSwitch } from '../panels/solver-switch.js';
import { project } from '../render/framing.js';
import { measureScreen } from '../render/screen.js';
import { acceptDrops, pickFiles } from '../shell/file-drop.js';
import { messageOf } from '../shell/notices.js';
import type { AppScene, SceneContext } from '../shell/scene.js';
import { BenchSolvers } from './bench-solvers.js';
import { gridPitch, layOut, subjectOf } from './layout.js';
import type { Layout } from './layout.js';
import { formatLength } from './length-format.js';
import { ACCEPTED_FILES, chooseModelFile, isModelFile } from './model-files.js';
import type { Selection } from './node-list.js';
import type { Faults, Outcome } from './outcome.js';
import { ScaleHandles } from './scale-handles.js';
import { dropParts, DropTest } from './drop-test.js';
import type { DropKind } from './drop-test.js';
import { bindCommands } from './workshop-actions.js';
import type { WorkshopCommands } from './workshop-actions.js';
import { WorkshopCamera } from './workshop-camera.js';
import { WorkshopHost } from './workshop-host.js';
import { WorkshopPanel } from './workshop-panel.js';
import { writeSettings } from './workshop-settings.js';
import { WorkshopView } from './workshop-view.js';
import { jobNotice, kindLegend, samplePicker } from './workshop-widgets.js';
import './workshop.css';

function verdict({ gap }: Faults): string {
  return gap > 0 ? `up to ${formatLength(gap)} out` : 'the same at this scale';
}

class WorkshopScene implements AppScene {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly tools: readonly Widget[];
  readonly overlay: Widget;
  readonly settled: Promise<void>;
  private readonly host: WorkshopHost;
  private readonly solvers: BenchSolvers;
  private readonly panel: WorkshopPanel;
  private readonly view: WorkshopView;
  private readonly handles: ScaleHandles;
  private readonly camera = new WorkshopCamera();
  private readonly dropTest = new DropTest();
  private readonly selection: Selection = { node: null };
  private readonly labels = [element('p', { class: 'glass' }, 'Skyroll'), element('p', { class: 'glass' })];
  /** Laid out by the style sheet over the part of the view that no panel covers. */
  private readonly free = element('div', { class: 'model-view' });
  /** The last layout made while no handle was held. The camera keeps to it during a drag. */
  private resting: { readonly layout: Layout; readonly scale: Vec3 } | null = null;
  /** What the bench is to run, and the outcome that it was started on. */
  private setup: { readonly kind: DropKind; outcome: Outcome | null } | null = null;

  constructor(private readonly context: SceneContext) {
    const host = (this.host = new WorkshopHost(context, context.redraw));
    const solvers = (this.solvers = new BenchSolvers(context, () => this.setup && this.request(this.setup.kind)));
    this.settled = Promise.all([host.start(), solvers.settled]).then(() => undefined);
    this.view = new WorkshopView(context.stage);
    this.panel = new WorkshopPanel(host, context, this.selection);
    this.handles = new ScaleHandles({ get: () => host.settings.scale, set: (scale) => host.change({ scale }) });
    const commands = this.createCommands();
    this.actions = [...Object.values(commands), ...orbitActions(this.camera)];
    this.header = group('workshop-header', 'Model and solver', [
      samplePicker(host, commands.next),
      solverSwitch({
        keys: commands,
        current: () => solvers.mode,
        choose: (mode) => solvers.choose(mode),
        hasHavok: () => solvers.hasHavok,
      }),
      actionChip(commands.open, 'Open…'),
    ]);
    this.tools = [toolButton(commands.panel, 'sliders', () => this.panel.drawer.open)];
    const bar = group('bench-bar', 'Test bench', [
      toggleChip(commands.faulty, 'Unreal’s faults', () => host.settings.faulty),
      actionChip(commands.rain, 'Rain balls'),
      actionChip(commands.drop, 'Drop model'),
      actionChip(commands.clear, 'Clear'),
    ]);
    const legend = kindLegend(host, () => (this.resting ? gridPitch(this.resting.layout) : 1));
    const job = jobNotice(host, context.redraw);
    context.notices.root.prepend(job.root);
    required('view').after(element('div', { class: 'copy-labels' }, ...this.labels), this.handles.root);
    const beside = element('div', { class: 'beside-drawer' }, legend.root, this.free, bar.root);
    this.overlay = {
      root: element('div', { class: 'workshop with-drawer' }, this.panel.drawer.root, beside),
      refresh: () => [this.panel, bar, legend, job].forEach((widget) => widget.refresh()),
    };
    acceptDrops('Drop an FBX, glTF, GLB or OBJ model, with any side files', (files) => this.open(files));
  }

  step(dt: number): void {
    this.dropTest.step(dt);
  }

  follow(): void {
    const { host, handles, context } = this;
    handles.root.hidden = !host.shown || this.setup?.kind === 'drop';
    this.labels.forEach((label) => (label.hidden = !host.shown?.outcome.faulty));
    if (!host.shown) return;
    const { source, outcome } = host.shown;
    // Another model's scale is not this one's.
    const scale = host.opening ? outcome.settings.scale : host.settings.scale;
    const layout = layOut(outcome, scale, handles.dragging ? this.resting : null);
    if (!handles.dragging || !this.resting) this.resting = { layout, scale };
    if (!handles.dragging && !host.busy) {
      // Browsers limit how often the address may change, so it waits for a drag to end.
      context.address.set('sample', source.sample?.name ?? null);
      writeSettings(context.address, outcome.settings);
    }
    this.keepDropTest(outcome, layout);

    const screen = measureScreen(this.free);
    const view = this.camera.view([...subjectOf(this.resting.layout), ...this.dropTest.sights()], screen);
    context.stage.setView(view);
    this.view.draw(outcome, layout, this.dropTest, this.selection.node);
    const [middle, ...tips] = [vec3.ZERO, ...layout.tips].map((point) => project(point, view, screen));
    if (middle)
      handles.show(
        middle,
        tips.map((tip) => tip ?? middle),
      );
    if (outcome.faulty) setText(this.labels[1], `Unreal 4.27: ${verdict(outcome.faulty)}`);
    layout.places.forEach((place, i) => {
      const { half } = layout.extent;
      const foot = project(vec3.add(place, [0, -half[1], half[2]]), view, screen);
      if (foot) this.labels[i].style.translate = `${foot.x.toFixed(1)}px ${foot.y.toFixed(1)}px`;
    });
  }

  state(): Record<string, unknown> {
    const { shown, busy } = this.host;
    const set = shown?.outcome.set;
    const moving = this.dropTest.worlds.map(({ solver, bodies }) => [
      solver,
      bodies.filter(({ motion }) => motion === 'dynamic').map(({ position }) => position),
    ]);
    return structuredClone({
      ...(shown?.outcome.settings ?? this.host.settings),
      model: shown?.source.name ?? null,
      busy,
      solver: this.solvers.mode,
      colliders:
        set?.colliders.map(({ name, mesh, shape, position, rotation }) => ({
          name,
          mesh,
          shape,
          position,
          rotation,
        })) ?? [],
      warnings: set?.warnings.map(({ text }) => text) ?? [],
      selected:
        set && this.selection.node !== null
          ? [...set.renderMeshes, ...set.colliders].at(this.selection.node)?.name
          : null,
      gap: shown?.outcome.faulty?.gap ?? null,
      dropTest: this.dropTest.setup?.kind ?? null,
      bodies: Object.fromEntries(moving) as unknown,
    });
  }

  private open(files: readonly File[]): void {
    if (files.filter(isModelFile).length > 1)
      this.context.notices.flash(`One model at a time: opening ${chooseModelFile(files).name}`);
    // The draft keeps these, and textures play no part in collision.
    this.host.open(files.some(isModelFile) ? files.filter(({ type }) => !type.startsWith('image/')) : files);
  }

  private request(kind: DropKind | null): void {
    this.dropTest.clear();
    this.setup = kind && { kind, outcome: null };
    this.follow();
    this.context.redraw();
  }

  /** The bench holds the colliders on screen or nothing: it empties while they change, and starts again after. */
  private keepDropTest(outcome: Outcome, layout: Layout): void {
    const { setup, dropTest, host } = this;
    if (!setup) return;
    if (this.handles.dragging || (host.busy && !host.opening)) {
      dropTest.clear();
      setup.outcome = null;
    } else if (setup.outcome !== outcome) {
      setup.outcome = outcome;
      const lists = [outcome.set.colliders, outcome.faulty?.colliders ?? []];
      const models = layout.places.map((place, i) => ({
        place,
        parts: dropParts(lists[i], outcome.extent.center, layout.magnification),
      }));
      try {
        dropTest.start({ kind: setup.kind, models, extent: layout.extent }, this.solvers.inUse);
      } catch (error) {
        dropTest.clear();
        this.setup = null;
        this.context.notices.warn(`${host.shown?.source.name}: ${messageOf(error)}`);
      }
    }
  }

  private createCommands(): WorkshopCommands {
    const { host, panel, solvers } = this;
    return bindCommands({
      open: () => pickFiles(ACCEPTED_FILES, (files) => this.open(files), { multiple: true }),
      faulty: () => host.change({ faulty: !host.settings.faulty }),
      next: () => host.openNextSample(),
      cancel: () => (host.job ? host.cancel() : (panel.drawer.open = false)),
      rain: () => this.request('rain'),
      drop: () => this.request('drop'),
      clear: () => this.request(null),
      other: () => solvers.choose(SOLVERS[solvers.mode === 'custom' ? 1 : 0]),
      both: () => solvers.choose(solvers.mode === 'both' ? 'custom' : 'both'),
      home: () => this.camera.reset(),
      panel: () => (panel.drawer.open = !panel.drawer.open),
      nodes: () => panel.select('Nodes'),
      fitting: () => panel.select('Fitting'),
      exports: () => panel.select('Export'),
    });
  }
}

export function createScene(context: SceneContext): Promise<AppScene> {
  return Promise.resolve(new WorkshopScene(context));
}
