import { toLocal, toWorld } from '../../../core/math/pose.js';
import * as quat from '../../../core/math/quat.js';
import { holdsMesh } from '../../../physics/shape-checks.js';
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
      const deepest = this.deepestOverlap?.depth ?? 0;
      const depth = -gap - allowed > deepest ? Math.min(-gap, this.overlapOf(i, j)) - allowed : 0;
      if (depth <= deepest) continue;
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

  /**
   * How deep two bodies were in each other as the step began, by their shapes. A contact's gap alone will not do: Havok
   * now and then pairs the wrong two points, and gives a domino as deeper in the floor than it is tall.
   */
  private overlapOf(i: number, j: number): number {
    const { run, states, previous, geometry } = this.observed;
    const [probe, other] = [i, j].sort(
      (a, b) =>
        Number(holdsMesh(run.bodies[a].shape)) - Number(holdsMesh(run.bodies[b].shape)) ||
        geometry[a].radius - geometry[b].radius,
    );
    const { shape } = run.bodies[probe];
    if (holdsMesh(shape)) return Infinity;
    const position = toWorld(states[other], toLocal(previous[other], previous[probe].position));
    const turn = quat.multiply(states[other].rotation, quat.inverse(previous[other].rotation));
    const hits = run.world.proximities(shape, position, quat.multiply(turn, previous[probe].rotation), 0, {
      ignore: run.bodies[probe],
    });
    return -(hits.find(({ body }) => body === run.bodies[other])?.distance ?? 0);
  }
}
