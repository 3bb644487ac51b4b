/** The crowd: a map to command units on, to edit, and to watch each rule of collision and pathing at work. */
import { TICK_SECONDS } from '../../crowd/crowd.js';
import type { CrowdEvent } from '../../crowd/crowd.js';
import { CELL_SIZE } from '../../crowd/rules/flags.js';
import type { Action } from '../input/actions.js';
import { actionChip, group, toggleChip, toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, required } from '../panels/dom.js';
import { command, fixed, onlyIf, titleOf } from '../panels/fields.js';
import { RunningMean } from '../panels/running-mean.js';
import { acceptDrops } from '../shell/file-drop.js';
import type { AppScene, SceneContext } from '../shell/scene.js';
import type { CrowdCommands } from './crowd-actions.js';
import { createCommands } from './crowd-commands.js';
import { CrowdPanel } from './crowd-panel.js';
import { crowdState } from './crowd-state.js';
import { scenarioPicker, statusLine, story } from './crowd-widgets.js';
import { Framing } from './framing.js';
import { listenForGestures } from './map-gestures.js';
import { MapInPlay } from './map-in-play.js';
import { mapPage } from './map-page.js';
import { MapPointer } from './map-pointer.js';
import { overlayKey } from './overlay-key.js';
import { toolPage } from './tool-page.js';
import { TOOLS } from './tools.js';
import { UnitLabels } from './unit-labels.js';
import { unitPage } from './unit-page.js';
import './crowd.css';

/** In CSS pixels. In a narrower view the drawer starts shut, as it would hide much of the map. */
const ROOM_FOR_DRAWER = 760;

class CrowdScene implements AppScene {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly tools: readonly Widget[];
  readonly overlay: Widget;
  private readonly framing: Framing;
  private readonly pointer: MapPointer;
  private readonly panel = new CrowdPanel();
  private readonly labels = new UnitLabels();
  private readonly tickTime = new RunningMean();
  private frame = { blend: 1, seconds: 0 };

  constructor(
    context: SceneContext,
    private readonly map: MapInPlay,
  ) {
    const [{ editor }, { panel }] = [map, this];
    context.playback.setStepRate(Math.round(1 / TICK_SECONDS));

    this.framing = new Framing(map);
    this.pointer = new MapPointer(editor, () => map.view, this.framing, context.redraw);
    required('view').after(this.labels.root, this.pointer.root);
    listenForGestures(required('view'), this.pointer);
    acceptDrops('Drop a saved map or a Moving AI .map file', (files) => map.open(files));

    const commands = createCommands(map, this.pointer, this.framing, panel);
    this.actions = Object.values(commands);
    panel.setPages({ Units: unitPage(editor), Tool: toolPage(editor), Map: mapPage(map, commands) });
    // The first map needs the whole view for its two bases.
    panel.drawer.open = map.showsRule && required('view').clientWidth >= ROOM_FOR_DRAWER;
    this.header = group('crowd-header', 'Gallery', [
      scenarioPicker(
        () => map.scenario,
        (scenario) => map.play({ scenario }),
      ),
      actionChip(commands.scenario, 'Next'),
    ]);
    this.tools = [
      toolButton(commands.restart, 'reset'),
      toolButton(commands.panel, 'sliders', () => panel.drawer.open),
    ];
    this.overlay = this.createOverlay(commands);
  }

  step(): void {
    this.map.view.beforeTick();
    const start = performance.now();
    const events = this.map.editor.crowd.tick();
    this.tickTime.add(performance.now() - start);
    for (const event of events) this.markEvent(event);
  }

  follow(blend: number, seconds: number): void {
    this.frame = { blend, seconds: this.frame.seconds + seconds };
  }

  state(): Record<string, unknown> {
    return crowdState(this.map);
  }

  private createOverlay(commands: CrowdCommands): Widget {
    const { map, panel } = this;
    const { editor } = map;
    const chips = TOOLS.map((tool) => toggleChip(commands[tool], titleOf(tool), () => editor.settings.tool === tool));
    const forSelection = (action: Action, text: string): Widget =>
      onlyIf(() => editor.selection.units.length > 0, actionChip(action, text));
    const again = onlyIf(
      () => map.showsRule,
      command('Play again', () => map.restart()),
    );
    const beside = group('beside-drawer crowd-free', 'Map', [
      story(() => map.scenario, group('choices', 'Key to the overlays', [again, ...overlayKey(map)])),
      fixed(this.framing.room),
      group('crowd-tools', 'Selection', [
        statusLine(editor, this.tickTime),
        forSelection(commands.stop, 'Stop'),
        forSelection(commands.hold, 'Hold'),
        forSelection(commands.none, 'Deselect'),
        onlyIf(() => editor.history.can('undo'), actionChip(commands.undo, 'Undo edit')),
      ]),
      group('crowd-tools', 'Map tools', chips),
    ]);
    return {
      root: element('div', { class: 'crowd with-drawer' }, beside.root, panel.drawer.root),
      refresh: () => {
        beside.refresh();
        panel.refresh(editor);
        this.draw();
        // The key lists what was just drawn, and a paused page draws no second picture.
        beside.refresh();
      },
    };
  }

  /** Once for each picture, however many steps it follows. */
  private draw(): void {
    const { view, editor } = this.map;
    this.framing.refresh(this.panel.drawer.open);
    view.selection = new Set(editor.selection.ids);
    this.pointer.refresh();
    view.draw(this.frame.blend, this.frame.seconds);
    this.labels.refresh(editor.crowd, view);
    this.frame.seconds = 0;
  }

  private markEvent(event: CrowdEvent): void {
    const { view } = this.map;
    if (event.type === 'area') view.markers.add(event, event.radius, 'effect');
    else if (event.type === 'hit') view.markers.add(event, CELL_SIZE / 2, 'refused');
    else if (event.type === 'death') view.markers.add(event, 2 * CELL_SIZE, 'refused');
    else if (event.type === 'delivery') view.markers.add(event, CELL_SIZE, 'circle');
  }
}

export async function createScene(context: SceneContext): Promise<AppScene> {
  return new CrowdScene(context, await MapInPlay.open(context));
}
