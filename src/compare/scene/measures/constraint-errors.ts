import type { SolverReport } from '../report.js';
import type { ObservedRun } from './observed-run.js';

const KINDS = ['linear', 'angular'] as const;

/** The deepest overlap and the worst joint errors. What a scene starts with is its author's doing, and is not counted. */
export class ConstraintErrors {
  deepestOverlap: SolverReport['deepestOverlap'] = null;
  readonly worstJointError: { -readonly [Kind in (typeof KINDS)[number]]: SolverReport['worstJointError'][Kind] } = {
    linear: null,
    angular: null,
  };
  /** These two shrink as the solver works each error off. */
  private readonly jointAllowances: Record<(typeof KINDS)[number], number>[];
  private overlapAllowances: Map<number, number> | null = null;

  constructor(private readonly observed: ObservedRun) {
    this.jointAllowances = observed.run.joints.map(({ error }) => ({ ...error }));
  }

  observe(): void {
    const { observed } = this;
    const { run, time } = observed;
    const isFirst = this.overlapAllowances === null;
    const allowances = (this.overlapAllowances ??= new Map<number, number>());
    for (const { a, b, gap, trigger } of observed.contacts) {
      if (trigger || !(gap < 0)) continue;
      const [i, j] = [run.indexOf(a), run.indexOf(b)];
      const pair = i * run.bodies.length + j;
      const allowed = isFirst ? -gap : (allowances.get(pair) ?? 0);
      if (allowed > 0) allowances.set(pair, Math.min(allowed, -gap));
      const depth = -gap - allowed;
      if (depth <= (this.deepestOverlap?.depth ?? 0)) continue;
      const [body, other] = (a.motion === 'dynamic' ? [i, j] : [j, i]).map((index) => observed.body(index));
      this.deepestOverlap = { depth, time, body, other };
    }

    run.joints.forEach((joint, index) => {
      if (!joint.enabled) return;
      const [errors, allowed] = [joint.error, this.jointAllowances[index]];
      for (const kind of KINDS) {
        const error = errors[kind] - allowed[kind];
        allowed[kind] = Math.min(allowed[kind], errors[kind]);
        if (error > (this.worstJointError[kind]?.error ?? 0))
          this.worstJointError[kind] = { error, time, joint: observed.joint(index) };
      }
    });
  }
}
