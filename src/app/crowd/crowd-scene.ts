/** The crowd: a map to command units on, to edit, and to watch each rule of collision and pathing at work. */
import { TICK_SECONDS } from '../../crowd/crowd.js';
import type { CrowdEvent } from '../../crowd/crowd.js';
import { writeCrowdMap } from '../../crowd/map-file.js';
import type { Point } from '../../crowd/movement/mover.js';
import { CELL_SIZE } from '../../crowd/rules/flags.js';
import { SCENARIOS } from '../../crowd/scenarios/gallery.js';
import type { Overlay, Scenario } from '../../crowd/scenarios/scenario.js';
import type { Action } from '../input/actions.js';
import { group, toggleChip, toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, required } from '../panels/dom.js';
import { RunningMean } from '../panels/running-mean.js';
import { download } from '../shell/download.js';
import { acceptDrops, pickFiles } from '../shell/file-drop.js';
import { messageOf } from '../shell/notices.js';
import type { AppScene, SceneContext } from '../shell/scene.js';
import { bindCommands } from './crowd-actions.js';
import type { CrowdCommands } from './crowd-actions.js';
import { CrowdPanel } from './crowd-panel.js';
import { scenarioPicker, statusLine, story } from './crowd-widgets.js';
import { Editor } from './editor.js';
import { command, onlyIf, titleOf } from './fields.js';
import { cameraSpan, roamingArea, wholeMap } from './focus.js';
import { listenForGestures } from './map-gestures.js';
import { mapPage } from './map-page.js';
import { MapPointer } from './map-pointer.js';
import { ACCEPTED_FILES, openMap } from './opened-map.js';
import { toolPage } from './tool-page.js';
import { TOOLS } from './tools.js';
import type { Tool } from './tools.js';
import { unitPage } from './unit-page.js';
import { CrowdView } from './view/crowd-view.js';
import { driveOverMap } from './view/drive-map.js';
import type { ScreenPoint } from './view/strategy-camera.js';
import './crowd.css';

/** For each press of a key: the share of the view that it moves by, and the factor that it zooms by. */
const [PAN_STEP, ZOOM_STEP] = [0.03, 1.12];
/** In CSS pixels. In a narrower view the drawer starts shut, as it would hide much of the map. */
const ROOM_FOR_DRAWER = 760;

class CrowdScene implements AppScene {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly tools: readonly Widget[];
  readonly overlay: Widget;
  private readonly editor: Editor;
  private readonly pointer: MapPointer;
  private readonly panel: CrowdPanel;
  private readonly tickTime = new RunningMean();
  /** Laid out by the style sheet over the part of the view that no panel covers. */
  private readonly room = element('div', { class: 'crowd-room' });
  private scenario: Scenario;
  private view: CrowdView;
  /** What the camera is to take in, once the panels have been laid out. */
  private wanted: Scenario['focus'] | null = null;
  /** At the last picture: whether the drawer was open, and where that left the sight. */
  private layout: { readonly open: boolean; readonly middle: ScreenPoint } | null = null;
  private frame = { blend: 1, seconds: 0 };
  /** Counts choices of map, so that a file that is slow to read cannot replace a later choice. */
  private choices = 0;

  constructor(private readonly context: SceneContext) {
    const ids = SCENARIOS.map(({ id }) => id);
    this.scenario = SCENARIOS[ids.indexOf(context.address.choice('scenario', ids, ids[0]))];
    const editor = (this.editor = new Editor(this.scenario.create(), (text) => context.notices.flash(text)));
    this.view = this.createView();
    context.playback.setStepRate(Math.round(1 / TICK_SECONDS));

    const view = (): CrowdView => this.view;
    this.pointer = new MapPointer(editor, view, this.room, context.redraw);
    required('view').after(this.pointer.root);
    listenForGestures(required('view'), this.pointer);
    acceptDrops('Drop a saved map or a Moving AI .map file', (files) => void this.open(files));

    const commands = this.createCommands();
    this.actions = Object.values(commands);
    this.panel = new CrowdPanel({
      Units: unitPage(editor),
      Tool: toolPage(editor),
      Map: mapPage(editor, view, commands, (vehicle) => {
        driveOverMap(editor.world, this.scenario.title, vehicle).catch((error: unknown) => this.warn(error));
      }),
    });
    this.panel.drawer.open = required('view').clientWidth >= ROOM_FOR_DRAWER;
    this.header = group('crowd-header', 'Gallery', [
      scenarioPicker(
        () => this.scenario,
        (scenario) => this.play(scenario),
      ),
      command('Next', () => commands.scenario.run?.()),
    ]);
    this.tools = [
      toolButton(commands.restart, 'reset'),
      toolButton(commands.panel, 'sliders', () => this.panel.drawer.open),
    ];
    this.overlay = this.createOverlay(commands);
  }

  step(): void {
    this.view.beforeTick();
    const start = performance.now();
    const events = this.editor.crowd.tick();
    this.tickTime.add(performance.now() - start);
    for (const event of events) this.markEvent(event);
  }

  follow(blend: number, seconds: number): void {
    this.frame = { blend, seconds: this.frame.seconds + seconds };
  }

  state(): Record<string, unknown> {
    const { crowd, world, selection, settings } = this.editor;
    return {
      scenario: SCENARIOS.includes(this.scenario) ? this.scenario.id : null,
      map: { name: this.scenario.title, columns: world.columns, rows: world.rows },
      time: crowd.time,
      tool: settings.tool,
      shape: crowd.mover.shape,
      overlays: { ...this.view.overlays },
      selection: selection.ids,
      units: world.units.map((unit) => {
        const { id, kind, owner, x, y, health, collisionSize, side, movement, pathing, collision } = unit;
        const place = this.view.screenOf(unit);
        const [screen, activity] = [place && [place.clientX, place.clientY], crowd.activityOf(id)];
        return { id, kind, owner, x, y, screen, activity, health, collisionSize, side, movement, pathing, collision };
      }),
      structures: world.structures.map(({ id, kind, owner, x, y, health }) => ({ id, kind, owner, x, y, health })),
    };
  }

  private createOverlay(commands: CrowdCommands): Widget {
    const { editor, panel } = this;
    const chips = TOOLS.map((tool) => toggleChip(commands[tool], titleOf(tool), () => editor.settings.tool === tool));
    const forSelection = (text: string, run: () => void): Widget =>
      onlyIf(() => editor.selection.units.length > 0, command(text, run));
    const beside = group('crowd-free', 'Map', [
      story(() => this.scenario),
      { root: this.room, refresh() {} },
      group('crowd-tools', 'Selection', [
        statusLine(editor, this.tickTime),
        forSelection('Stop', () => commands.stop.run?.()),
        forSelection('Deselect', () => commands.none.run?.()),
      ]),
      group('crowd-tools', 'Map tools', chips),
    ]);
    return {
      root: element('div', { class: 'crowd' }, beside.root, panel.drawer.root),
      refresh: () => {
        beside.refresh();
        panel.refresh();
        this.draw();
      },
    };
  }

  /** Once for each picture, however many steps it follows. */
  private draw(): void {
    const { view, wanted, frame, layout } = this;
    this.layout = { open: this.panel.drawer.open, middle: this.pointer.middle };
    // The map makes way for the drawer, which on a phone would cover what was being looked at.
    if (layout && layout.open !== this.layout.open) view.camera.drag(layout.middle, this.layout.middle);
    if (wanted) {
      this.lookAt(wanted, cameraSpan(wanted, required('view'), this.room));
      this.wanted = null;
    }
    view.selection = new Set(this.editor.selection.ids);
    this.pointer.refresh();
    view.draw(frame.blend, frame.seconds);
    frame.seconds = 0;
  }

  /** Brings a point of the ground under the sight. */
  private lookAt(point: Point, span?: number): void {
    const { camera } = this.view;
    camera.focus(point, span);
    const seen = this.view.toScreen(point);
    if (seen) camera.drag(seen, this.pointer.middle);
  }

  private markEvent(event: CrowdEvent): void {
    if (event.type === 'area') this.view.mark(event, event.radius, 'effect');
    else if (event.type === 'hit') this.view.mark(event, CELL_SIZE / 2, 'refused');
    else if (event.type === 'death') this.view.mark(event, 2 * CELL_SIZE, 'refused');
  }

  private createView(): CrowdView {
    const { crowd } = this.editor;
    const view = new CrowdView(this.context.stage, crowd.world);
    view.camera.limit(roamingArea(crowd.world));
    view.pathOf = (id) => crowd.mover.pathOf(id);
    view.loadOf = (id) => crowd.loadOf(id);
    for (const overlay of this.scenario.overlays) view.overlays[overlay] = true;
    this.wanted = this.scenario.focus;
    return view;
  }

  private play(scenario: Scenario): void {
    this.editor.play(scenario.create());
    this.choices++;
    this.scenario = scenario;
    this.view.dispose();
    this.view = this.createView();
    this.context.address.set('scenario', SCENARIOS.includes(scenario) ? scenario.id : null);
    this.context.redraw();
  }

  /** The camera and the overlays stay as they are. */
  private restart(): void {
    const { overlays, flag, camera } = this.view;
    this.play(this.scenario);
    Object.assign(this.view, { overlays, flag });
    this.view.camera.focus(camera.center, camera.span);
    this.wanted = null;
  }

  private async open([file, ...others]: readonly File[]): Promise<void> {
    if (others.length > 0) this.context.notices.flash(`One map at a time: opening ${file.name}`);
    const choice = ++this.choices;
    try {
      const scenario = await openMap(file);
      if (choice === this.choices) this.play(scenario);
    } catch (error) {
      this.warn(error);
    }
  }

  private save(): void {
    try {
      const name = download(`${this.scenario.id}.crowd.json`, writeCrowdMap(this.editor.world), 'application/json');
      this.context.notices.flash(`Saved ${name}`);
    } catch (error) {
      this.warn(error);
    }
  }

  private warn(error: unknown): void {
    this.context.notices.warn(messageOf(error));
  }

  private take(tool: Tool): void {
    const hasSettings = ['cast', 'place', 'build', 'paint'].includes(tool);
    this.editor.settings.tool = tool;
    this.panel.tab = tool === 'select' ? 'Units' : 'Tool';
    if (hasSettings) this.panel.drawer.open = true;
    if (tool === 'paint') this.view.overlays.flags = true;
    if (tool === 'place') this.view.overlays.circles = true;
  }

  private createCommands(): CrowdCommands {
    const { editor, pointer } = this;
    const take = (tool: Tool) => () => this.take(tool);
    const flip = (overlay: Overlay) => () => (this.view.overlays[overlay] = !this.view.overlays[overlay]);
    const press = (secondary: boolean) => () =>
      pointer.tap(pointer.raiseSight(), { secondary, touch: false, shift: false });
    const zoom = (factor: number) => () => pointer.zoom(factor, pointer.raiseSight());
    const pan = (east: number, north: number) => () => {
      const { camera } = this.view;
      pointer.raiseSight();
      camera.pan(east * PAN_STEP * camera.span, north * PAN_STEP * camera.span);
    };
    const visit = (direction: 1 | -1) => () => {
      const unit = editor.selection.step(direction);
      if (!unit) return;
      this.lookAt(unit);
      const seen = this.view.screenOf(unit);
      if (seen) pointer.pan(seen, pointer.raiseSight());
    };
    return bindCommands({
      select: take('select'),
      order: take('order'),
      cast: take('cast'),
      place: take('place'),
      build: take('build'),
      paint: take('paint'),
      erase: take('erase'),
      use: press(false),
      send: press(true),
      none: () => editor.selection.set([]),
      all: () => {
        const { left, top, right, bottom } = required('view').getBoundingClientRect();
        const seen = this.view.unitsIn({ clientX: left, clientY: top }, { clientX: right, clientY: bottom });
        editor.selectSide(seen, false);
      },
      next: visit(1),
      previous: visit(-1),
      stop: () => editor.crowd.stop(editor.selection.ids),
      hold: () => editor.crowd.hold(editor.selection.ids),
      remove: () => editor.remove(editor.selection.units),
      shape: () => {
        const { mover } = editor.crowd;
        mover.shape = mover.shape === 'squares' ? 'circles' : 'squares';
        this.context.notices.flash(`Units move as ${mover.shape}`);
      },
      circles: flip('circles'),
      squares: flip('squares'),
      flags: flip('flags'),
      paths: flip('paths'),
      scenario: () => this.play(SCENARIOS[(SCENARIOS.indexOf(this.scenario) + 1) % SCENARIOS.length]),
      restart: () => this.restart(),
      open: () => pickFiles(ACCEPTED_FILES, (files) => void this.open(files)),
      save: () => this.save(),
      west: pan(-1, 0),
      east: pan(1, 0),
      north: pan(0, 1),
      south: pan(0, -1),
      nearer: zoom(1 / ZOOM_STEP),
      farther: zoom(ZOOM_STEP),
      home: () => (this.wanted = wholeMap(editor.world)),
      panel: () => (this.panel.drawer.open = !this.panel.drawer.open),
    });
  }
}

export function createScene(context: SceneContext): Promise<AppScene> {
  return Promise.resolve(new CrowdScene(context));
}
