import type { Incident, Named, SolverReport } from '../report.js';
import { ConstraintErrors } from './constraint-errors.js';
import { EnergyWatch } from './energy.js';
import { EscapeWatch } from './escapes.js';
import type { Obstacles } from './obstacles.js';
import { listIncidents } from './observed-run.js';
import type { ObservedRun } from './observed-run.js';
import { TunnellingWatch } from './tunnelling.js';

/** All that can be told of one run by itself. */
export class RunMeasures {
  private readonly errors: ConstraintErrors;
  private readonly energy: EnergyWatch;
  private readonly tunnelling: TunnellingWatch;
  private readonly escapes: EscapeWatch;
  /** The first entry of each body into each trigger. */
  private readonly triggered = new Map<string, Incident & { readonly trigger: Named }>();
  private readonly stepTimes: number[] = [];
  private asleepAt: number | null = null;

  constructor(
    private readonly observed: ObservedRun,
    obstacles: Obstacles,
  ) {
    this.errors = new ConstraintErrors(observed);
    this.energy = new EnergyWatch(observed);
    this.tunnelling = new TunnellingWatch(observed, obstacles);
    this.escapes = new EscapeWatch(observed);
  }

  /** After a step of `dt` seconds that took `milliseconds`. */
  observe(dt: number, milliseconds: number): void {
    const { observed } = this;
    if (this.asleepAt === null || this.stepTimes.length < 2) this.stepTimes.push(milliseconds);
    this.errors.observe();
    this.energy.observe(dt);
    this.tunnelling.observe();
    this.escapes.observe();
    this.noteTriggers();
    const asleep = observed.dynamic.every((index) => observed.isAsleep(index) || this.escapes.found.has(index));
    const anyLeft = this.escapes.found.size < observed.dynamic.length;
    this.asleepAt = asleep && anyLeft ? (this.asleepAt ?? observed.time) : null;
  }

  report(): Omit<SolverReport, 'partsFromFinerRun'> {
    const [first = 0, ...later] = this.stepTimes;
    const sorted = later.length > 0 ? later.sort((a, b) => a - b) : [first];
    // A browser's clock ticks each 0.1 ms, and a median would be a whole number of ticks.
    const middle = sorted.slice(sorted.length >> 2, sorted.length - (sorted.length >> 2));
    const typical = middle.reduce((sum, each) => sum + each, 0) / middle.length;
    return {
      stepTime: { typical, worst: sorted[sorted.length - 1], first },
      deepestOverlap: this.errors.deepestOverlap,
      worstJointError: { ...this.errors.worstJointError },
      energyGained: this.energy.gained,
      explosion: this.energy.explosion,
      tunnelled: listIncidents(this.tunnelling.found.values()),
      leftWorld: listIncidents(this.escapes.found.values()),
      triggered: listIncidents(this.triggered.values()),
      asleepAt: this.asleepAt,
    };
  }

  private noteTriggers(): void {
    const { observed, triggered } = this;
    for (const { a, b, trigger } of observed.contacts) {
      if (!trigger) continue;
      const pair = [a, b].map((body) => observed.run.indexOf(body));
      const [sensor, visitor] =
        observed.geometry[pair[0]].hasTrigger && b.motion === 'dynamic' ? pair : pair.toReversed();
      if (triggered.has(pair.join())) continue;
      triggered.set(pair.join(), { time: observed.time, body: observed.body(visitor), trigger: observed.body(sensor) });
    }
  }
}
