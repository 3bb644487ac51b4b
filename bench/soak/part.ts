/** A part of the soak is one kind of abuse, made of checks that each pass or fail. */

export interface SoakOptions {
  /** The same seed gives the same run. */
  readonly seed: number;
  /** Seconds of work in place of minutes. */
  readonly short: boolean;
}

export interface Check {
  /** Such as `board on havok`. */
  readonly name: string;
  /** What was done and measured, by column heading. A heading names its unit. */
  readonly figures: Readonly<Record<string, number | string>>;
  /** Empty for a pass. Each says what went wrong and where, such as the step; the command adds the seed. */
  readonly failures: readonly string[];
}

export interface Part {
  /** What `--parts` calls it. */
  readonly name: string;
  readonly title: string;
  /** Gives each check as it ends. Under the command Node has `--expose-gc`. */
  run(options: SoakOptions): AsyncIterable<Check>;
}
