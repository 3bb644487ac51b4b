/** The track editor, which stands in for the drive. It rebuilds only the picture: the worlds wait until it is left. */
import type { CameraView } from '../../camera/camera-rig.js';
import { itemPositions } from '../../track/editing/items.js';
import type { TrackFile } from '../../track/track-file.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, required } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import { measureScreen } from '../render/screen.js';
import type { DriveCamera } from '../drive/drive-camera.js';
import type { DriveParts } from '../drive/drive-extension.js';
import type { HudReadings } from '../drive/drive-hud.js';
import type { Replacement } from '../saved-tracks/track-library.js';
import type { SubScene } from '../drive/sub-scene.js';
import type { EditorActions, EditorCommand } from './editor-actions.js';
import { EditorCamera } from './editor-camera.js';
import { editorCommands, outlineOf } from './editor-commands.js';
import type { EditorPage, EditorParts } from './editor-commands.js';
import { EditorMarks } from './editor-marks.js';
import { editorPanel } from './editor-panel.js';
import { EditorPointer } from './editor-pointer.js';
import { EditorView } from './editor-view.js';
import { keepHistory, keptHistory, pruneHistories } from './history-store.js';
import { LapTester } from './lap-tester.js';
import { TrackDocument } from './track-document.js';
import './editor.css';

export class TrackEditor implements SubScene, EditorParts {
  readonly work: TrackDocument;
  readonly camera: EditorCamera;
  readonly pointer: EditorPointer;
  readonly tester: LapTester;
  readonly drawer = new Drawer('Editor');
  readonly commands: Readonly<Record<EditorCommand, () => void>>;
  readonly panel: Widget;
  page: EditorPage = 'Shape';
  /** Resolves once the open track has its history. */
  settled = Promise.resolve();
  private readonly marks: EditorMarks;
  private view: EditorView | null = null;
  /** The library's id of the track in `work`. The camera's place lasts until another is opened. */
  private trackId: string | null = null;
  private framingDue = false;
  /** From the start of the last edit to the end of the drawing that showed it. */
  private editMilliseconds: number | null = null;

  constructor(
    private readonly drive: DriveParts,
    actions: EditorActions,
    root: HTMLElement,
  ) {
    const { context, host } = drive;
    const free = element('div', { class: 'editor-free' });
    this.work = new TrackDocument((file) => this.save(file));
    this.camera = new EditorCamera(() => measureScreen(free));
    this.marks = new EditorMarks(this.work, this.camera);
    this.pointer = new EditorPointer(this.work, this.camera, this.marks, context.redraw);
    this.tester = new LapTester(context.redraw);
    this.commands = editorCommands(this);
    this.panel = editorPanel(root, free, drive, this, actions);
    this.pointer.root.append(this.marks.root);
    required('view').after(this.pointer.root);
    host.library.onReplace((cause) => this.replaced(cause));
    context.stage.scene.onAfterRenderObservable.add(() => this.drawn());
    pruneHistories((id) => host.library.own.find(id) !== undefined);
  }

  get isOpen(): boolean {
    return this.view !== null;
  }

  /** An edit, or a drag that is under way. */
  get canUndo(): boolean {
    return this.work.history.undoLabel !== null || this.work.previewing;
  }

  get readings(): HudReadings {
    return this.drive.host.session;
  }

  open(file: TrackFile): void {
    this.takeUp(file, this.drive.host.library.current.id === this.trackId);
    this.view = new EditorView(this.drive.context.stage);
    this.pointer.root.hidden = false;
    this.drawer.open = true;
  }

  close(): void {
    this.pointer.cancel();
    if (this.tester.running) this.tester.stop();
    this.view?.dispose();
    this.view = null;
    this.pointer.root.hidden = true;
  }

  finishGesture(): void {
    this.pointer.finish();
  }

  showPage(page: EditorPage): void {
    this.page = page;
    this.drawer.open = true;
  }

  step(): void {}

  follow(_camera: DriveCamera, _blend: number, seconds: number): CameraView {
    const { work, camera, tester } = this;
    if (this.framingDue) {
      // The panels must have their sizes before the room that they leave is measured.
      this.panel.refresh();
      const outline = outlineOf(work.edited);
      camera.face(outline);
      camera.frame(outline);
      camera.snap();
      this.framingDue = false;
    }
    const view = camera.update(seconds);
    tester.keepOnlyFor(work.edited.file, work.speed);
    this.view?.draw(work, view, this.readings.solver);
    this.marks.draw(tester.failures);
    return view;
  }

  /** Pixels are from the top left corner of the view. */
  state(): Record<string, unknown> {
    const { edited, selection, tool, history, analysis, refusal } = this.work;
    return {
      file: structuredClone(edited.file),
      length: edited.route.length,
      selection,
      tool,
      undo: history.undoLabel,
      redo: history.redoLabel,
      refusal,
      problems: analysis.problems,
      laps: Object.fromEntries(this.tester.outcomes),
      editMilliseconds: this.editMilliseconds,
      pointPixels: itemPositions(edited, 'point').map((position) => this.camera.project(position)),
      handlePixels: Object.fromEntries(this.marks.handles.map(({ handle, outline }) => [handle.name, outline])),
    };
  }

  private save(file: TrackFile): void {
    const { library } = this.drive.host;
    library.save(file);
    // The first edit of a built-in track makes a copy, which has an id of its own.
    this.trackId = library.current.id;
    keepHistory(this.trackId, this.work.history, file);
  }

  private replaced(cause: Replacement): void {
    const { file } = this.drive.host.library.current;
    if (!this.isOpen || !file) return;
    this.pointer.cancel();
    this.takeUp(file, cause === 'other-tab');
    this.drive.context.redraw();
  }

  private takeUp(file: TrackFile, isSameTrack: boolean): void {
    this.trackId = this.drive.host.library.current.id;
    if (isSameTrack) return this.work.adopt('Change in another tab', file);
    this.work.load(file);
    this.framingDue = true;
    this.settled = this.resumeHistory(this.trackId);
  }

  private async resumeHistory(id: string): Promise<void> {
    const kept = await keptHistory(id);
    if (!kept || id !== this.trackId) return;
    this.work.resume(kept.history, kept.present);
    this.drive.context.redraw();
  }

  private drawn(): void {
    const { work } = this;
    if (work.unseenSince !== null) this.editMilliseconds = performance.now() - work.unseenSince;
    work.unseenSince = null;
  }
}
