/** Flags that subcommands share, and parsers that refuse a bad value by the name of its flag. */
import { Option } from 'commander';
import { parseDecimal } from '../core/files/decimal.js';
import { checkChoice, refuse } from '../core/checks.js';
import { SOLVERS } from '../physics/world.js';

export function numberParser(flag: string, low: number, high: number): (text: string) => number {
  return (text) => {
    const value = parseDecimal(text);
    return value >= low && value <= high ? value : refuse(flag, `a number from ${low} to ${high}`, text);
  };
}

export function wholeNumberParser(flag: string, low: number, high: number): (text: string) => number {
  return (text) => {
    const value = parseDecimal(text);
    const fits = Number.isInteger(value) && value >= low && value <= high;
    return fits ? value : refuse(flag, `a whole number from ${low} to ${high}`, text);
  };
}

/** Commander takes whatever follows for the name: the next flag, or the `-` that other programs read as a stream. */
export function fileFlag(flag: string, description: string): Option {
  return new Option(`${flag} <file>`, description).argParser((text) =>
    text === '' || text.startsWith('-') ? refuse(flag, 'the name of a file', text) : text,
  );
}

export function solverFlag(description = 'the physics solver'): Option {
  return new Option('--solver <name>', description)
    .choices(SOLVERS)
    .argParser((text) => checkChoice('--solver', text.toLowerCase(), SOLVERS))
    .default('custom');
}

export function jsonFlag(): Option {
  return new Option('--json', 'print one JSON object instead of a table');
}
