/** The way into the track editor and out of it. The editor itself is fetched when it is first opened. */
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';
import { describe, shortcutCap } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import { pickFiles } from '../shell/file-drop.js';
import { messageOf } from '../shell/notices.js';
import type { DriveExtension, DriveParts } from '../drive/drive-extension.js';
import { downloadTrack, importTracks } from '../saved-tracks/track-transfer.js';
import { EDITOR_COMMANDS } from './editor-actions.js';
import type { EditorActions, EditorCommand } from './editor-actions.js';
import type { TrackEditor } from './track-editor.js';

const NO_FILE = 'A track made from a model has no points to edit. Choose another track.';

export class EditorTool implements DriveExtension {
  readonly actions: readonly Action[];
  readonly header: Widget;
  readonly overlay: Widget;
  /** Resolves once an editor that the address asks for is open. */
  readonly settled: Promise<void>;
  private readonly commands: EditorActions;
  private editor: TrackEditor | null = null;
  private loading = false;
  /** Another stand-in took the stage from the editor, so the drive has yet to take up the edits. */
  private handOverDue = false;

  constructor(private readonly parts: DriveParts) {
    const toggle: Action = {
      id: 'edit',
      label: 'Edit the track, or drive it',
      group: 'Scene',
      keys: ['KeyJ'],
      hint: 'Edit track',
      run: () => (this.editing ? this.drive() : void this.edit()),
    };
    // With no edit to undo, its key is the page's, which brings back discarded work.
    const isLive = (id: EditorCommand): boolean => this.editing && (id !== 'undo' || this.editor?.canUndo === true);
    const bound = (Object.keys(EDITOR_COMMANDS) as EditorCommand[]).map((id): [EditorCommand, Action] => [
      id,
      { ...EDITOR_COMMANDS[id], id, when: () => isLive(id), run: () => this.editor?.commands[id]() },
    ]);
    this.commands = Object.fromEntries(bound) as EditorActions;
    this.actions = [toggle, ...Object.values(this.commands), ...this.fileActions()];
    this.header = this.createSwitch(toggle);
    const root = element('div', { class: 'editor with-drawer', hidden: '' });
    this.overlay = { root, refresh: () => this.editing && this.editor?.panel.refresh() };
    this.settled =
      parts.context.address.get('edit')?.trim() === '1'
        ? this.edit().then(() => this.editor?.settled)
        : Promise.resolve();
    parts.host.library.onReplace(() => {
      if (this.editing && !parts.host.library.current.file) this.drive();
    });
  }

  get editing(): boolean {
    return this.editor !== null && this.parts.host.subScene === this.editor;
  }

  draw(): void {
    const { host } = this.parts;
    if (this.editor?.isOpen && !this.editing) {
      this.leave();
      this.handOverDue = true;
    }
    if (!this.handOverDue || host.subScene) return;
    this.handOverDue = false;
    this.takeUpEdits();
  }

  state(): Record<string, unknown> {
    return { editor: this.editing ? this.editor?.state() : null };
  }

  private async edit(): Promise<void> {
    const { host, context } = this.parts;
    if (this.loading) return;
    try {
      this.editor ??= await this.load();
      const { file } = host.library.current;
      if (!file) context.notices.flash(NO_FILE);
      else if (host.subScene) context.notices.flash('Go back to your run first, and then edit its track.');
      else {
        this.overlay.root.hidden = false;
        this.editor.open(file);
        host.showInstead(this.editor);
      }
    } catch (error) {
      context.notices.warn(`The editor could not be opened: ${messageOf(error)}`);
    }
    this.overlay.root.hidden = !this.editing;
    context.address.set('edit', this.editing ? '1' : null);
    context.redraw();
  }

  private async load(): Promise<TrackEditor> {
    this.loading = true;
    try {
      const { TrackEditor } = await import('./track-editor.js');
      return new TrackEditor(this.parts, this.commands, this.overlay.root);
    } finally {
      this.loading = false;
    }
  }

  private drive(): void {
    this.editor?.finishGesture();
    if (!this.takeUpEdits()) return;
    this.parts.host.showInstead(null);
    this.leave();
  }

  /** A drive on a track that was not changed goes on from where it was. */
  private takeUpEdits(): boolean {
    const { host } = this.parts;
    return host.library.current.file === host.session.track.file || host.driveOpenTrack();
  }

  private leave(): void {
    this.editor?.close();
    this.overlay.root.hidden = true;
    this.parts.context.address.set('edit', null);
  }

  private fileActions(): Action[] {
    const { library } = this.parts.host;
    const { notices } = this.parts.context;
    const open = (): void =>
      pickFiles('.json', (files) => void importTracks(files, library, notices), { multiple: true });
    const save = (): void => {
      if (library.current.file) notices.flash(`Saved ${downloadTrack(library.current.file)}`);
    };
    const shared = { group: 'Editor: file', when: () => this.editing };
    return [
      { ...shared, id: 'openTrack', label: 'Open a track', keys: COMMON_KEYS.open, run: open },
      { ...shared, id: 'saveTrack', label: 'Export the track', keys: COMMON_KEYS.save, run: save },
    ];
  }

  private createSwitch(toggle: Action): Widget {
    const text = element('span');
    const root = button('chip edit-switch', [shortcutCap(toggle), text], () => toggle.run?.());
    describe(root, toggle);
    return {
      root,
      refresh: () => {
        setText(text, this.editing ? 'Drive this track' : 'Edit');
        setAttribute(root, 'aria-label', this.editing ? 'Drive this track' : 'Edit this track');
      },
    };
  }
}
