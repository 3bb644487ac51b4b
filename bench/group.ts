/** A group of benchmarks is one table. Its rows name their own columns, so a group may have peers of its own. */

/** What the check of a result found. */
export interface Verdict {
  /** Why the figure does not count. */
  readonly fault?: string;
  readonly note?: string;
}

export interface Figure extends Verdict {
  readonly value: number;
  /** Where `value` is a ratio of times: the CPU seconds above the line. */
  readonly seconds?: number;
}

/** By contender. The target applies to the one named `ours`. */
export type Figures = Record<string, Figure>;

export interface RunOptions {
  /** The contenders to measure: those of the group that were asked for. */
  readonly contenders: readonly string[];
  /** How many timed runs each contender gets. */
  readonly repeats: number;
}

export interface Row {
  /** What `--rows` calls it. */
  readonly name: string;
  readonly label: string;
  /** Printed straight after a value, so with its own space if it needs one. */
  readonly unit: string;
  /** The most that ours may score. */
  readonly target: number;
  measure(options: RunOptions): Promise<Figures>;
}

export interface Group {
  /** What `--groups` calls it. */
  readonly name: string;
  readonly title: string;
  readonly contenders: readonly string[];
  readonly rows: readonly Row[];
  /** Why the group must be skipped on this machine, or null. */
  readonly obstacle?: () => Promise<string | null>;
}
