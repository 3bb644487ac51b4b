/** The lab's settings in the address: `?scene=lab&experiment=incline&rate=60&angle=30`. */
import { EXPERIMENTS } from '../../compare/lab/experiments.js';
import { makeSettings } from '../../compare/lab/settings.js';
import type { LabSettings } from '../../compare/lab/settings.js';
import { InputError } from '../../core/input-error.js';
import type { Address } from '../shell/address.js';

/** Throws `InputError` for a value that the setting does not take. */
export function withSetting({ experiment, rate, values }: LabSettings, key: string, value: string): LabSettings {
  if (key === 'rate') return makeSettings(experiment, values, value);
  return makeSettings(experiment, { ...values, [key]: value }, rate);
}

export function flatSettings({ rate, values }: LabSettings): Record<string, number | string> {
  return { rate, ...values };
}

/** A bad value gives way to its default, with a warning, and the others are kept. */
export function readSettings(address: Address, warn: (text: string) => void): LabSettings {
  const names = EXPERIMENTS.map(({ name }) => name);
  let settings = makeSettings(address.choice('experiment', names, names[0]));
  for (const [key, fallback] of Object.entries(flatSettings(settings))) {
    const given = address.get(key)?.trim();
    try {
      if (given) settings = withSetting(settings, key, given);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(`In the address, ${error.message}. Using ${fallback}.`);
    }
  }
  return settings;
}

/** Defaults are written too, so that a link outlives a change to them. */
export function parametersOf(settings: LabSettings): URLSearchParams {
  const pairs = Object.entries(flatSettings(settings)).map(([key, value]) => [key, String(value)]);
  return new URLSearchParams([['experiment', settings.experiment], ...pairs]);
}

export function writeSettings(address: Address, settings: LabSettings, before: LabSettings): void {
  const written = parametersOf(settings);
  for (const key of Object.keys(before.values)) if (!written.has(key)) address.set(key, null);
  for (const [key, value] of written) address.set(key, value);
}
