/** "Try a lap": a worker for each solver, which lives only as long as its lap. */
import type { Vec3 } from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import type { LapAttempt } from '../../drive/track-analysis/try-lap.js';
import type { TrackFile } from '../../track/track-file.js';
import { messageOf } from '../shell/notices.js';
import { callOnce } from '../shell/worker-call.js';
import type { LapWorker } from './lap-worker.js';

export interface LapOutcome {
  readonly message: string;
  /** Null while it runs, and if it could not be run. */
  readonly attempt: LapAttempt | null;
}

export class LapTester {
  readonly outcomes = new Map<SolverName, LapOutcome>();
  private readonly workers = new Set<Worker>();
  private subject: { readonly file: TrackFile; readonly speed: number } | null = null;

  constructor(private readonly changed: () => void) {}

  get running(): boolean {
    return this.workers.size > 0;
  }

  get failures(): Vec3[] {
    return [...this.outcomes.values()].flatMap(({ attempt }) =>
      attempt?.finished === false ? [attempt.position] : [],
    );
  }

  start(file: TrackFile, speed: number): void {
    this.stop();
    this.subject = { file, speed };
    for (const solver of SOLVERS) this.run(file, solver, speed);
  }

  /** A lap says nothing of another track or another speed. */
  keepOnlyFor(file: TrackFile, speed: number): void {
    if (this.subject && (this.subject.file !== file || this.subject.speed !== speed)) this.stop();
  }

  stop(): void {
    for (const worker of this.workers) worker.terminate();
    this.workers.clear();
    this.outcomes.clear();
    this.subject = null;
  }

  private run(file: TrackFile, solver: SolverName, speed: number): void {
    const worker = new Worker(new URL('./lap-worker.ts', import.meta.url), { type: 'module' });
    const end = (message: string, attempt: LapAttempt | null): void => {
      if (!this.workers.delete(worker)) return;
      this.outcomes.set(solver, { message, attempt });
      this.changed();
    };
    this.workers.add(worker);
    this.outcomes.set(solver, { message: 'Driving…', attempt: null });
    callOnce<LapWorker, LapAttempt>(worker, (tryLap) => tryLap(file, solver, speed)).then(
      (attempt) => end(attempt.message, attempt),
      (error: unknown) => end(`It could not be tried: ${messageOf(error)}`, null),
    );
  }
}
