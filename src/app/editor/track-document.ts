/** The track that is being edited: what is selected, what a drag has done so far, and what can be undone. */
import { CRUISE_SPEED } from '../../drive/autopilot/autopilot.js';
import { InputError } from '../../core/input-error.js';
import { analyseTrack } from '../../drive/track-analysis/analyse-track.js';
import type { TrackAnalysis } from '../../drive/track-analysis/findings.js';
import { blankTrack, editedTrackOf } from '../../track/editing/edited-track.js';
import type { EditedTrack } from '../../track/editing/edited-track.js';
import { History } from '../../track/editing/history.js';
import type { Edit, ItemKind, Selection } from '../../track/editing/items.js';
import type { PropKind } from '../../track/editing/props.js';
import type { TrackFile } from '../../track/track-file.js';
import { sameFile } from '../saved-tracks/open-track.js';
import type { EditHistory } from './stored-history.js';

/** In milliseconds. The same nudge again within this time, as from a held key, is part of the same step. */
const NUDGE_PAUSE = 600;

export type Change = (edited: EditedTrack) => Edit | TrackFile;

function sameButForName(a: TrackFile, b: TrackFile): boolean {
  return sameFile({ ...a, name: b.name, title: b.title }, b);
}

export class TrackDocument {
  /** What is shown, which during a drag is ahead of what is saved. */
  edited: EditedTrack;
  selection: Selection | null = null;
  history: EditHistory = new History();
  /** What a click on the track adds, or null if it selects. */
  tool: ItemKind | null = null;
  propKind: PropKind = 'crate';
  /** In metres along the track: how far a moved point pulls its neighbours. */
  reach = 0;
  /** In m/s, for the colours, the problems and a tried lap. */
  speed: number = CRUISE_SPEED;
  coloured = true;
  /** Why the last edit was refused, until the next edit or selection. */
  refusal = '';
  /** When the edit began that no picture has shown yet. */
  unseenSince: number | null = null;
  private saved: EditedTrack;
  private analysed: { readonly edited: EditedTrack; readonly analysis: TrackAnalysis } | null = null;
  private lastNudge: { readonly selection: Selection | null; readonly time: number } | null = null;

  constructor(private readonly save: (file: TrackFile) => void) {
    this.edited = this.saved = editedTrackOf(blankTrack());
  }

  get analysis(): TrackAnalysis {
    if (this.analysed?.edited !== this.edited || this.analysed.analysis.speed !== this.speed) {
      this.analysed = { edited: this.edited, analysis: analyseTrack(this.edited, this.speed) };
    }
    return this.analysed.analysis;
  }

  get previewing(): boolean {
    return this.edited !== this.saved;
  }

  /** Starts on another track, with nothing to undo. */
  load(file: TrackFile): void {
    this.show({ file, selection: null });
    this.history = new History();
  }

  /** Takes up a change that was made and saved elsewhere, as a step that can be undone. */
  adopt(label: string, file: TrackFile): void {
    if (sameButForName(this.saved.file, file)) return;
    this.history.record(label, { file: this.saved.file, selection: this.selection }, { file, selection: null });
    this.show({ file, selection: null });
  }

  /** Goes on with a history that was left at `present`, unless editing has begun. Any change since is one more step. */
  resume(history: EditHistory, present: TrackFile): void {
    if (this.history.undoLabel ?? this.history.redoLabel) return;
    const { file } = this.saved;
    this.history = history;
    if (!sameButForName(present, file))
      history.record('Edit', { file: present, selection: null }, { file, selection: null });
  }

  select(selection: Selection | null): void {
    this.selection = selection;
    this.refusal = '';
  }

  /** One step. Returns false if it was refused, and `refusal` then says why. */
  apply(label: string, change: Change, extend = false): boolean {
    const edit = this.preview(change);
    if (edit) this.commit(label, edit.selection, extend);
    return edit !== null;
  }

  nudge(label: string, change: Change): void {
    const { lastNudge, selection } = this;
    const extend = lastNudge?.selection === selection && performance.now() - lastNudge.time < NUDGE_PAUSE;
    if (this.apply(label, change, extend)) this.lastNudge = { selection, time: performance.now() };
  }

  /** Shows `change` of the saved track without saving it. If it is refused, the last that was not stays on show. */
  preview(change: Change): Edit | null {
    const began = performance.now();
    try {
      const result = change(this.saved);
      const edit = 'file' in result ? result : { file: result };
      this.edited = editedTrackOf(edit.file);
      this.refusal = '';
      this.unseenSince ??= began;
      return edit;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refusal = error.message;
      return null;
    }
  }

  /** Makes what is on show a step, and saves it. */
  commit(label: string, selection: Selection | null = this.selection, extend = false): void {
    const { file } = this.edited;
    this.lastNudge = null;
    if (sameFile(file, this.saved.file)) return this.cancel();
    this.history.record(label, { file: this.saved.file, selection: this.selection }, { file, selection }, extend);
    [this.saved, this.selection] = [this.edited, selection];
    this.save(file);
  }

  cancel(): void {
    this.edited = this.saved;
  }

  travel(way: 'undo' | 'redo'): void {
    const state = this.history[way]();
    if (!state) return;
    this.unseenSince ??= performance.now();
    this.show(state);
    this.save(state.file);
  }

  private show({ file, selection }: Required<Edit>): void {
    this.edited = this.saved = editedTrackOf(file);
    this.lastNudge = null;
    this.select(selection);
  }
}
