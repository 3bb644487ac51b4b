import type { Result } from '../../compare/lab/scoreboard.js';
import type { LabSettings } from '../../compare/lab/settings.js';

export interface Scoring {
  score(settings: LabSettings): Promise<Result>;
  changed(): void;
  fail(error: unknown): void;
}

/** A list of settings, scored one at a time. A new list takes the place of the old one, however far that got. */
export class ScoreQueue {
  list: readonly LabSettings[] = [];
  /** In the order of `list`, as far as it has got. `null` stands for a run that failed. */
  results: readonly (Result | null)[] = [];
  private working: Promise<void> | null = null;

  constructor(private readonly scoring: Scoring) {}

  get running(): boolean {
    return this.results.length < this.list.length;
  }

  /** Asking again for the list in hand keeps its results. */
  run(list: readonly LabSettings[]): Promise<void> {
    this.cancelUnless(list);
    if (this.list.length === 0) this.list = list;
    if (this.running) this.working ??= this.work();
    return this.working ?? Promise.resolve();
  }

  cancelUnless(list: readonly LabSettings[]): void {
    if (JSON.stringify(list) !== JSON.stringify(this.list)) [this.list, this.results] = [[], []];
  }

  private async work(): Promise<void> {
    while (this.running) {
      const { list } = this;
      const result = await this.scoring.score(list[this.results.length]).catch((error: unknown) => {
        this.scoring.fail(error);
        return null;
      });
      if (list !== this.list) continue;
      this.results = [...this.results, result];
      this.scoring.changed();
    }
    this.working = null;
  }
}
