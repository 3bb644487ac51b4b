/** What each of the crowd's keys and buttons does. */
import { required } from '../panels/dom.js';
import { pickFiles } from '../shell/file-drop.js';
import { bindCommands } from './crowd-actions.js';
import type { CrowdCommands } from './crowd-actions.js';
import type { CrowdPanel } from './crowd-panel.js';
import { wholeMap } from './focus.js';
import type { Framing } from './framing.js';
import type { MapInPlay } from './map-in-play.js';
import type { MapPointer } from './map-pointer.js';
import { ACCEPTED_FILES } from './opened-map.js';
import type { Tool } from './tools.js';
import type { Overlays } from './view/crowd-view.js';

/** For each press of a key: the share of the view that it moves by, and the factor that it zooms by. */
const [PAN_STEP, ZOOM_STEP] = [0.03, 1.12];
const WITH_SETTINGS: readonly Tool[] = ['cast', 'place', 'build', 'paint'];

export function createCommands(
  map: MapInPlay,
  pointer: MapPointer,
  framing: Framing,
  panel: CrowdPanel,
): CrowdCommands {
  const { editor } = map;
  const pickTool = (tool: Tool) => () => {
    editor.settings.tool = tool;
    panel.tab = tool === 'select' ? 'Units' : 'Tool';
    if (WITH_SETTINGS.includes(tool)) panel.drawer.open = true;
    if (tool === 'paint') map.view.overlays.flags = true;
    if (tool === 'place') map.view.overlays.circles = true;
  };
  const flip = (overlay: keyof Overlays) => () => (map.view.overlays[overlay] = !map.view.overlays[overlay]);
  const clickAtSight = (secondary: boolean) => () =>
    pointer.tap(pointer.raiseSight(), { secondary, touch: false, shift: false });
  const zoom = (factor: number) => () => pointer.zoom(factor, pointer.raiseSight());
  const pan = (east: number, north: number) => () => {
    const { camera } = map.view;
    pointer.raiseSight();
    camera.pan(east * PAN_STEP * camera.span, north * PAN_STEP * camera.span);
  };
  const visit = (direction: 1 | -1) => () => {
    const unit = editor.selection.step(direction);
    if (!unit) return;
    framing.lookAt(unit);
    const seen = map.view.screenOf(unit);
    if (seen) pointer.pan(seen, pointer.raiseSight());
  };
  const canUndo = (): boolean => editor.history.can('undo');
  return bindCommands(canUndo, {
    select: pickTool('select'),
    order: pickTool('order'),
    cast: pickTool('cast'),
    place: pickTool('place'),
    build: pickTool('build'),
    paint: pickTool('paint'),
    erase: pickTool('erase'),
    use: clickAtSight(false),
    send: clickAtSight(true),
    none: () => editor.selection.set([]),
    all: () => {
      const { left, top, right, bottom } = required('view').getBoundingClientRect();
      const seen = map.view.unitsIn({ clientX: left, clientY: top }, { clientX: right, clientY: bottom });
      editor.selectSide(seen, false);
    },
    next: visit(1),
    previous: visit(-1),
    stop: () => editor.crowd.stop(editor.selection.ids),
    hold: () => editor.crowd.hold(editor.selection.ids),
    remove: () => editor.remove(editor.selection.units),
    shape: () => {
      const { crowd } = editor;
      crowd.shape = crowd.shape === 'squares' ? 'circles' : 'squares';
      editor.say(`Units move as ${crowd.shape}`);
    },
    circles: flip('circles'),
    squares: flip('squares'),
    flags: flip('flags'),
    paths: flip('paths'),
    labels: flip('labels'),
    undo: () => editor.travel('undo'),
    redo: () => editor.history.can('redo') && editor.travel('redo'),
    scenario: () => map.playNext(),
    restart: () => map.restart(),
    open: () => pickFiles(ACCEPTED_FILES, (files) => map.open(files)),
    save: () => map.save(),
    west: pan(-1, 0),
    east: pan(1, 0),
    north: pan(0, 1),
    south: pan(0, -1),
    nearer: zoom(1 / ZOOM_STEP),
    farther: zoom(ZOOM_STEP),
    home: () => (map.wanted = wholeMap(editor.world)),
    panel: () => (panel.drawer.open = !panel.drawer.open),
    cancel: () => {
      if (editor.settings.tool !== 'select') pickTool('select')();
      else if (editor.selection.units.length > 0) editor.selection.set([]);
      else panel.drawer.open = false;
    },
  });
}
