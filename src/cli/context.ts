/** What a subcommand needs from the process that runs it. */
export interface Context {
  /** Takes results, and nothing else. */
  readonly out: (text: string) => void;
  /** Takes progress, warnings and errors. */
  readonly err: (text: string) => void;
  /** Holds the built page. */
  readonly pageFolder: string;
  /** Stops the server. Without it the server runs until the process ends. */
  readonly signal?: AbortSignal;
}
