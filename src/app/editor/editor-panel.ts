/** All that the editor lays over the view: its tools, its status line and legend, and its drawer of three pages. */
import { pointCount } from '../../track/editing/course-points.js';
import type { ItemKind } from '../../track/editing/items.js';
import { PROP_KINDS } from '../../track/editing/props.js';
import type { PropKind } from '../../track/editing/props.js';
import { keyName } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { describe, group, shortcutCap, toggleChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import { fixed, note, onlyIf, titleOf, toggle } from '../panels/fields.js';
import type { DriveParts } from '../drive/drive-extension.js';
import { createTabs } from '../panels/tabs.js';
import { checkPage } from './check-page.js';
import { difficultyLegend } from './difficulty-legend.js';
import type { EditorActions } from './editor-actions.js';
import type { EditorPage, EditorParts } from './editor-commands.js';
import { part } from './editor-fields.js';
import { checkpointFields, padFields, propFields } from './item-fields.js';
import { pointFields } from './point-fields.js';
import { trackPage } from './track-page.js';
import type { TrackDocument } from './track-document.js';

const byTouch = (): boolean => document.documentElement.classList.contains('touched');

const TOOL_NOUNS = { point: 'a point', pad: 'a boost pad', checkpoint: 'a checkpoint', prop: 'a prop' } as const;

/** `aria-disabled` leaves it the focus, which a button that has just undone the last step would otherwise lose. */
function editChip(action: Action, text: string, enabled: () => boolean = () => true, withKey = false): Widget {
  const root = button('chip', withKey ? [shortcutCap(action), text] : [text], () => action.run?.());
  describe(root, action);
  return { root, refresh: () => setAttribute(root, 'aria-disabled', String(!enabled())) };
}

function advice({ tool, selection, edited }: TrackDocument): string {
  const touch = byTouch();
  if (tool) return `${touch ? 'Tap' : 'Click'} the track to add ${TOOL_NOUNS[tool]}.`;
  if (!selection && touch) return 'Tap the track to select. Drag to orbit; two fingers pan and zoom.';
  if (!selection) return 'Click the track to select. Drag to orbit, right-drag to pan, scroll to zoom.';
  if (selection.kind === 'prop') return 'Drag it over the track, or by an arrow. The ring turns it.';
  if (selection.kind !== 'point') return 'Drag it along the track.';
  const handles =
    edited.file.course.type === 'road' ? 'Arrows move it, the ring rolls it, knobs widen it.' : 'Arrows move it.';
  return touch ? handles : `${handles} Shift-click selects a stretch.`;
}

function statusLine(work: TrackDocument): Widget {
  const hint = element('p', { class: 'glass editor-hint' });
  const refusal = element('p', { class: 'glass editor-refusal', role: 'alert' });
  return {
    root: element('div', {}, refusal, hint),
    refresh() {
      setText(refusal, work.refusal);
      setText(hint, advice(work));
      hint.hidden = work.refusal !== '';
    },
  };
}

function shapePage(parts: EditorParts, actions: EditorActions): Widget {
  const { work } = parts;
  const when = (kind: ItemKind, widget: Widget): Widget => onlyIf(() => work.selection?.kind === kind, widget);
  const selected = (): boolean => work.selection !== null;
  const kinds = (Object.keys(PROP_KINDS) as PropKind[]).map((kind) =>
    toggle(
      titleOf(kind),
      () => work.propKind === kind,
      () => (work.propKind = kind),
    ),
  );
  const overview = (): string =>
    `${Math.round(work.edited.route.length).toLocaleString('en')} m through ${pointCount(work.edited.file)} points. ` +
    'Select one to shape the track there, or to insert a piece after it.' +
    (byTouch() ? '' : ` The ${keyName(actions.selectNext)} key goes from each to the next.`);
  return group('editor-page', 'Shape', [
    onlyIf(() => work.tool === 'prop', part('Prop to add', [group('choices', 'Kinds of prop', kinds)])),
    group('choices', 'Selection', [
      editChip(actions.selectPrevious, 'Previous'),
      editChip(actions.selectNext, 'Next'),
      editChip(actions.addHere, 'Add after', selected),
      editChip(actions.deleteSelection, 'Delete', selected),
    ]),
    onlyIf(() => !selected(), note(overview)),
    when('point', pointFields(parts)),
    when('pad', padFields(work)),
    when('checkpoint', checkpointFields(work)),
    when('prop', propFields(work)),
  ]);
}

function toolBars({ work, drawer }: EditorParts, actions: EditorActions): Widget {
  const tool = (action: Action, text: string, kind: ItemKind | null): Widget =>
    toggleChip(action, text, () => work.tool === kind);
  return group('editor-bars', 'Editor', [
    group('editor-bar', 'What a click does', [
      tool(actions.selectTool, 'Select', null),
      tool(actions.pointTool, '+ Point', 'point'),
      tool(actions.padTool, '+ Pad', 'pad'),
      tool(actions.checkpointTool, '+ Checkpoint', 'checkpoint'),
      tool(actions.propTool, '+ Prop', 'prop'),
    ]),
    group('editor-bar', 'History and view', [
      editChip(actions.undo, 'Undo', () => work.history.undoLabel !== null),
      editChip(actions.redo, 'Redo', () => work.history.redoLabel !== null),
      editChip(actions.focusSelection, 'Focus', () => work.selection !== null, true),
      editChip(actions.frameAll, 'Frame all', undefined, true),
      toggleChip(actions.editorPanel, 'Panel', () => drawer.open),
    ]),
  ]);
}

/** Fills `root`. `free` takes up the part of the view that is left. */
export function editorPanel(
  root: HTMLElement,
  free: HTMLElement,
  drive: DriveParts,
  parts: EditorParts,
  actions: EditorActions,
): Widget {
  const { work, drawer } = parts;
  const pages: Record<EditorPage, Widget> = {
    Shape: shapePage(parts, actions),
    Check: checkPage(parts, actions),
    Track: trackPage(drive, work),
  };
  const tabs = createTabs(
    pages,
    () => parts.page,
    (name) => parts.showPage(name),
  );
  const badge = element('span', { class: 'editor-count' });
  tabs.buttonOf('Check').append(badge);
  tabs.bar.classList.add('editor-tabs');
  drawer.heading.after(tabs.bar);
  drawer.body.append(element('div', { class: 'editor-page' }, ...tabs.pages));
  const beside = group('beside-drawer', 'Editing', [
    toolBars(parts, actions),
    fixed(free),
    group('editor-foot', 'Status', [statusLine(work), onlyIf(() => work.coloured, difficultyLegend(work))]),
  ]);
  root.append(beside.root, drawer.root);
  return {
    root,
    refresh() {
      beside.refresh();
      if (!drawer.open) return;
      setText(badge, String(work.analysis.problems.length || ''));
      tabs.refresh();
    },
  };
}
