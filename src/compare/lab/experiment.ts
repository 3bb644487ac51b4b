/** What an experiment is: a scene that either solver can run, and the exact answer to it. */
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import type { Body, World } from '../../physics/world.js';

export interface NumberParameter {
  readonly label: string;
  /** Empty for a pure number. */
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  /** The slider's notch. Any value in range is valid, unless `whole` is set. */
  readonly step: number;
  readonly default: number;
  readonly whole?: boolean;
}

export interface ChoiceParameter {
  readonly label: string;
  /** Lower-case words. */
  readonly choices: readonly string[];
  readonly default: string;
}

export type Parameter = NumberParameter | ChoiceParameter;

/** Keyed by the lower-case word used in the address and by `--set`: never `scene`, `experiment`, `rate` or `solver`. */
export type Parameters = Readonly<Record<string, Parameter>>;

export type Values = Readonly<Record<string, number | string>>;

export type ValuesOf<P extends Parameters> = {
  readonly [K in keyof P]: P[K] extends ChoiceParameter ? P[K]['choices'][number] : number;
};

export interface Quantity {
  readonly label: string;
  readonly unit: string;
}

export interface Headline extends Quantity {
  /** In `unit`. Two solvers whose errors differ by no more than this tie. */
  readonly tolerance: number;
}

export interface CameraHint {
  readonly target: Vec3;
  readonly position: Vec3;
  /** Keep this offset from the first marker as it moves, where the path is too long for one view. */
  readonly follow?: boolean;
}

/** Where a body would be if the solver were perfect. */
export interface Marker {
  readonly shape: Shape;
  readonly position: Vec3;
  readonly rotation: Quat;
}

export interface Sample {
  readonly time: number;
  readonly observed: number;
  readonly exact: number;
  /** `observed` less `exact`. */
  readonly error: number;
}

/** An experiment standing in one world. */
export interface Rig {
  /** Everything to draw, scenery included. */
  readonly bodies: readonly Body[];
  /** Called before each step, with the time at its start. */
  control?(time: number, dt: number): void;
  /** The experiment's quantity. Called exactly once at the start and once after each step, so it may keep a tally. */
  observe(time: number): number;
  /** Whether the outcome is known, so that a `Trial` may stop early. */
  settled?(): boolean;
  /** The headline, from the finished run while its world still stands. Always finite. Default: the last observation. */
  headline?(samples: readonly Sample[]): number;
}

/** Runs a setup in a fresh world of the solver under test, at the chosen rate, and returns its rig's headline. */
export type Trial = (setup: Setup) => Promise<number>;

/** An experiment with its parameters fixed. */
export interface Setup {
  /** In seconds. A run takes the fewest whole steps that cover it, so it may end up to a step later. */
  readonly duration: number;
  readonly camera: CameraHint;
  /** Adds the scene to an empty world, whose gravity is `GRAVITY` down Y unless this sets another. */
  build(world: World): Rig;
  /** The same shapes in the same order at every time. */
  markers(time: number): Marker[];
  /** Whose quantity is plotted: an index into the markers, and into the dynamic bodies. Default: the last. */
  readonly subject?: number;
  /** Lines that bound the exact answer, where it gives no places. */
  readonly guides?: readonly (readonly Vec3[])[];
  /** Points to keep in view, beside the markers. */
  readonly framed?: readonly Vec3[];
  /** In metres. Draws each solver's copy this far to its own side along X, where the two would hide each other. */
  readonly apart?: number;
  /** The exact value of the quantity. */
  exact(time: number): number;
  /** The exact headline. Default: `exact` at the time of the last step. */
  readonly exactHeadline?: number;
  /** For a headline that takes several runs, such as a threshold. It replaces the rig's. Always finite. */
  search?(trial: Trial): Promise<number>;
}

/** Something that our solver does for this scene and Havok does not. A score that rests on it also gives the figure without. */
export interface Aid {
  /** Completes "rests on". */
  readonly name: string;
  /** The parameter that turns it `on` and `off`. */
  readonly parameter: string;
}

export interface Experiment<P extends Parameters = Parameters, V = Values> {
  /** Kebab-case, for the address and the command. */
  readonly name: string;
  readonly title: string;
  /** One paragraph. */
  readonly description: string;
  /** Plain Unicode text. */
  readonly formula: string;
  readonly parameters: P;
  /** What is plotted over time. */
  readonly quantity: Quantity;
  /** The one number that the scoreboard compares. */
  readonly headline: Headline;
  readonly aid?: Aid;
  /** Takes a valid value for every parameter. */
  setup(values: V): Setup;
}

/** Types `setup`'s values from the parameters. */
export function defineExperiment<const P extends Parameters>(experiment: Experiment<P, ValuesOf<P>>): Experiment {
  return experiment;
}
