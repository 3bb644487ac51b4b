/** What a comparison finds, as plain data that is fit for JSON. A `time` is in simulated seconds. */
import type { BodyState } from '../../physics/body.js';
import type { SolverName } from '../../physics/world.js';

/** A body or a joint. */
export interface Named {
  /** Its place in the scene's `bodies` or `joints`. */
  readonly index: number;
  readonly node: number | null;
  readonly name: string;
}

export interface Incident {
  readonly time: number;
  readonly body: Named;
}

/** The earliest few, and how many there were in all. */
export interface Incidents<Each extends Incident = Incident> {
  readonly count: number;
  readonly first: readonly Each[];
}

export interface Passage extends Incident {
  readonly through: Named;
  /** Whether a kinematic body pressed it against one that cannot yield either, so that no solver could have held it. */
  readonly crushed: boolean;
}

export type Cause =
  | { readonly type: 'contact'; readonly time: number; readonly body: Named }
  | { readonly type: 'joint'; readonly time: number; readonly joint: Named }
  | { readonly type: 'flight'; readonly time: number };

/** The moment at which a body is first out of place between two runs. */
export interface Divergence extends Incident {
  /** In metres: how far apart its two copies are, or how far their turn has carried its edge. */
  readonly distance: number;
  /** What acted on it when its two velocities drew apart fastest. */
  readonly cause: Cause;
}

export interface SolverReport {
  /** In milliseconds. `typical` is the mean of the middle half while anything is awake. The first step also prepares the world, and stands apart. */
  readonly stepTime: { readonly typical: number; readonly worst: number; readonly first: number };
  /** In metres, beyond any overlap that the two began with. */
  readonly deepestOverlap: (Incident & { readonly depth: number; readonly other: Named }) | null;
  /** In metres and radians beyond a hard limit, and beyond any error that the joint began with. */
  readonly worstJointError: Readonly<
    Record<'linear' | 'angular', { readonly error: number; readonly time: number; readonly joint: Named } | null>
  >;
  /** In joules, by bodies that no motor, spring or moving kinematic body could reach. */
  readonly energyGained: number;
  /** `speed` is in m/s. */
  readonly explosion: (Incident & { readonly speed: number }) | null;
  readonly tunnelled: Incidents<Passage>;
  /** Those that have fallen past everything in the scene. */
  readonly leftWorld: Incidents;
  readonly triggered: Incidents<Incident & { readonly trigger: Named }>;
  /** From when all that are still in the world slept to the end, or null. */
  readonly asleepAt: number | null;
  /** When it parted from its own finer run, or null if it never did. */
  readonly partsFromFinerRun: Divergence | null;
}

export interface Verdict {
  /** Null where neither is better, or neither is right. */
  readonly favours: SolverName | null;
  /** From when no run can be trusted, or null if the scene was not chaotic in the time that it ran. */
  readonly chaoticAfter: number | null;
  readonly text: string;
}

export interface Findings {
  readonly seconds: number;
  /** Steps a second, of the runs that are measured and of the finer ones. */
  readonly rate: number;
  readonly finerRate: number;
  readonly firstDivergence: Divergence | null;
  /** When the two finer runs parted from each other, or null if they agree. */
  readonly finerRunsPart: Divergence | null;
  readonly solvers: Readonly<Record<SolverName, SolverReport>>;
}

export interface ComparisonReport extends Findings {
  /** Each that is not static, as it is at the end. A velocity is that of the centre of mass. */
  readonly bodies: readonly (Named & Readonly<Record<SolverName, BodyState>>)[];
  readonly verdict: Verdict;
  readonly warnings: readonly string[];
}
