/** An experiment's settings, and their text form in a flag. */
import { parseDecimal } from '../../core/files/decimal.js';
import { refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { Experiment, NumberParameter, Parameter, Values } from './experiment.js';
import { EXPERIMENTS, findExperiment, findExperiments } from './experiments.js';

export const RATE: NumberParameter = {
  label: 'Step rate',
  unit: 'Hz',
  min: 30,
  max: 480,
  step: 10,
  default: 120,
  whole: true,
};

/** Plain data, so that it can be posted to a worker. */
export interface LabSettings {
  /** An experiment's name. */
  readonly experiment: string;
  /** In Hz. */
  readonly rate: number;
  readonly values: Values;
}

/** What a parameter takes, in words. */
export function describeParameter(parameter: Parameter): string {
  if ('choices' in parameter) return `one of ${parameter.choices.join(', ')}`;
  const { whole, min, max, unit } = parameter;
  return `a ${whole ? 'whole ' : ''}number from ${min} to ${max}${unit ? ` (${unit})` : ''}`;
}

function checkValue(field: string, parameter: Parameter, given: number | string): number | string {
  const text = String(given).trim().toLowerCase();
  if ('choices' in parameter) {
    if (parameter.choices.includes(text)) return text;
  } else {
    const value = parseDecimal(text);
    if (value >= parameter.min && value <= parameter.max && (!parameter.whole || Number.isInteger(value))) return value;
  }
  return refuse(field, describeParameter(parameter), given);
}

/** Checks the values, which may be text, and fills in the defaults. */
export function makeSettings(name: string, given: Values = {}, rate: number | string = RATE.default): LabSettings {
  const { name: experiment, parameters } = findExperiment(name);
  const values = Object.fromEntries(Object.entries(parameters).map(([key, { default: value }]) => [key, value]));
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(parameters, key)) {
      refuse(`a setting of ${experiment}`, `one of ${Object.keys(parameters).join(', ')}`, key);
    }
    values[key] = checkValue(`${key} of ${experiment}`, parameters[key], value);
  }
  return { experiment, rate: Number(checkValue('rate', RATE, rate)), values };
}

function valuesFor({ parameters }: Experiment, pairs: readonly (readonly [string, string])[]): Values {
  return Object.fromEntries(pairs.filter(([key]) => Object.hasOwn(parameters, key)));
}

/** Settings for the named experiments and groups, or for all. Each `name=value` goes to every one of them with that parameter. */
export function parseAssignments(
  names: readonly string[],
  assignments: readonly string[],
  rate: number,
): LabSettings[] {
  const experiments = names.length > 0 ? [...new Set(names.flatMap(findExperiments))] : EXPERIMENTS;
  const known = new Set(experiments.flatMap(({ parameters }) => Object.keys(parameters)));
  const pairs = assignments.map((text) => {
    const at = text.indexOf('=');
    if (at < 1) refuse('--set', 'name=value', text);
    const key = text.slice(0, at).trim().toLowerCase();
    if (key === 'rate') throw new InputError('--set does not take the step rate; use --rate');
    if (!known.has(key)) refuse('the name in --set', `one of ${[...known].join(', ')}`, key);
    return [key, text.slice(at + 1)] as const;
  });
  return experiments.map((experiment) => makeSettings(experiment.name, valuesFor(experiment, pairs), rate));
}
