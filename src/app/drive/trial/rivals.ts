/** The laps to beat on one track, solver and vehicle: the player's best, the autopilot's and a friend's. */
import type { DriveSession } from '../../../drive/drive-session.js';
import type { TrackFile } from '../../../track/track-file.js';
import { isSameClass, loadLap, storeLap } from '../../../drive/trial/best-laps.js';
import type { LapClass, StoredLap } from '../../../drive/trial/best-laps.js';
import type { DrivenLap, Lap } from '../../../drive/trial/lap.js';
import { medalTimes } from '../../../drive/trial/medals.js';
import type { Medal } from '../../../drive/trial/medals.js';
import { trackKey } from '../../../drive/trial/track-key.js';
import { watchStorage } from '../../shell/browser-store.js';
import { download } from '../../shell/download.js';
import { messageOf } from '../../shell/notices.js';
import type { SceneContext } from '../../shell/scene.js';
import { BEST_LAPS_KEY, LapBook } from './lap-book.js';
import { inWorker } from './trial-thread.js';

const GHOSTS = ['best', 'autopilot', 'friend', 'none'] as const;
export type GhostKind = (typeof GHOSTS)[number];

export interface Friend {
  /** From `trackKey`. */
  readonly track: string;
  readonly name: string;
  readonly lap: Lap;
}

/** `unable` is an autopilot that cannot get round, and `no-file` a track made from a model. */
export type MedalStatus = 'working' | 'ready' | 'unable' | 'failed' | 'no-file';

export class Rivals {
  best: StoredLap | null = null;
  medalStatus: MedalStatus = 'no-file';
  private course: { readonly file: TrackFile; readonly lapClass: LapClass } | null = null;
  private bestLap: Lap | null = null;
  private pilotLap: Lap | null = null;
  private friend: Friend | null = null;
  /** What the player chose. Until then, and where it has no lap, the first ghost that has one runs. */
  private wanted: GhostKind | null = null;
  private job: AbortController | null = null;
  private readonly pilotLaps = new Map<string, Lap | null>();
  private readonly book: LapBook;

  constructor(private readonly context: SceneContext) {
    this.book = new LapBook((text) => context.notices.warn(text));
    watchStorage(BEST_LAPS_KEY, () => this.readBest());
  }

  get medals(): Record<Medal, number> | null {
    return this.pilotLap && medalTimes(this.pilotLap.time);
  }
  get ghostKind(): GhostKind {
    const { choices, wanted } = this;
    return wanted && choices.includes(wanted) ? wanted : choices[0];
  }
  get ghost(): Lap | null {
    return this.lapOf(this.ghostKind);
  }
  get ghostName(): string {
    return { best: 'Your best', autopilot: 'Autopilot', friend: this.friend?.name ?? '', none: 'None' }[this.ghostKind];
  }
  get canExport(): boolean {
    return this.bestLap !== null;
  }

  /** Turns to the track, solver and vehicle of `session`. */
  follow({ track: { file }, solver, vehicle }: DriveSession): void {
    const before = this.course;
    this.course = file && { file, lapClass: { track: trackKey(file), solver, vehicle } };
    const same = before && this.course && isSameClass(before.lapClass, this.course.lapClass);
    if (same && this.medalStatus !== 'failed') return;
    this.readBest();
    void this.findMedals();
  }

  /** Ends the autopilot's work, if there is any. */
  rest(): void {
    this.job?.abort();
    this.course = null;
  }

  next(): void {
    const { choices } = this;
    this.wanted = choices[(choices.indexOf(this.ghostKind) + 1) % choices.length];
    this.context.notices.flash(`Ghost: ${this.ghostName}`);
  }

  invite(friend: Friend): void {
    this.friend = friend;
    this.wanted = 'friend';
  }

  /** Returns whether it is the new best. */
  offer(lap: DrivenLap): boolean {
    if (!this.course || (this.best && this.best.time <= lap.time)) return false;
    this.book.add(storeLap(this.course.lapClass, lap));
    this.readBest();
    return this.best?.time === lap.time;
  }

  async exportBest(): Promise<void> {
    const { course, best } = this;
    const { notices } = this.context;
    if (!course || !best) return;
    const progress = notices.progress('Making a recording of your best lap');
    try {
      const text = await inWorker((api) => api.exportLap(course.file, best));
      const name = `${course.file.name}-${best.time.toFixed(3)}s.json`;
      notices.flash(`Saved ${download(name, text, 'application/json')}. A friend can drop it on a time trial.`);
    } catch (error) {
      notices.warn(`The lap could not be exported: ${messageOf(error)}`);
    }
    progress.close();
  }

  private get choices(): GhostKind[] {
    return GHOSTS.filter((kind) => kind === 'none' || this.lapOf(kind));
  }

  private lapOf(kind: GhostKind): Lap | null {
    const { friend, course } = this;
    const friendLap = friend && friend.track === course?.lapClass.track ? friend.lap : null;
    return { best: this.bestLap, autopilot: this.pilotLap, friend: friendLap, none: null }[kind];
  }

  private readBest(): void {
    this.best = this.course && this.book.best(this.course.lapClass);
    try {
      this.bestLap = this.best && loadLap(this.best);
    } catch (error) {
      this.bestLap = null;
      this.context.notices.warn(`Your best lap keeps its time, but has no ghost: ${messageOf(error)}.`);
    }
    this.context.redraw();
  }

  private async findMedals(): Promise<void> {
    this.job?.abort();
    this.pilotLap = null;
    this.medalStatus = this.course ? 'working' : 'no-file';
    if (!this.course) return;
    const { file, lapClass } = this.course;
    const key = JSON.stringify(lapClass);
    const { signal } = (this.job = new AbortController());
    try {
      if (!this.pilotLaps.has(key)) {
        const stored = await inWorker((api) => api.pilotLap(file, lapClass), signal);
        this.pilotLaps.set(key, stored && loadLap(stored));
      }
      if (signal.aborted) return;
      this.pilotLap = this.pilotLaps.get(key) ?? null;
      this.medalStatus = this.pilotLap ? 'ready' : 'unable';
    } catch (error) {
      if (signal.aborted) return;
      this.medalStatus = 'failed';
      this.context.notices.warn(`The medal times could not be worked out: ${messageOf(error)}`);
    }
    this.context.redraw();
  }
}
