import type { DriveRun } from '../../../drive/run/drive-run.js';
import type { SolverName } from '../../../physics/world.js';

export interface Switch {
  /** The first step that `solver` led. */
  readonly step: number;
  readonly solver: SolverName;
}

/** Which solver led a run, for as far back as it can be rewound. It lives as long as the run. */
export class SolverLog {
  /** Never empty: the first entry says who led at the start of the timeline. */
  #entries: Switch[];

  constructor(run: DriveRun) {
    this.#entries = [{ step: 0, solver: run.leader.solver }];
    run.observe({
      onStep: (_, step) => {
        const { solver } = run.leader;
        if (solver !== this.#entries.at(-1)?.solver) this.#entries.push({ step, solver });
        while (this.#entries.length > 1 && this.#entries[1].step <= run.timeline.first) this.#entries.shift();
      },
      onRewind: (step) => (this.#entries = this.#entries.filter((entry) => entry.step <= step)),
      onRestart: ({ solver }) => (this.#entries = [{ step: 0, solver }]),
    });
  }

  get earliest(): SolverName {
    return this.#entries[0].solver;
  }

  get switches(): readonly Switch[] {
    return this.#entries.slice(1);
  }
}
