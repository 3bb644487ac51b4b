/** The abuse that needs a browser. Playwright runs it on the built page, and each of its tests is a check. */
import { spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { Check, Part } from './part.js';

const SPECS = ['e2e/sturdy.spec.ts', 'e2e/leaks.spec.ts'];
/** The type of the annotations in which a test of switches gives its figures. */
const GROWTH = 'heap growth';
const BUILD = ['node_modules/tsx/dist/cli.mjs', 'scripts/build.ts', '--if-stale'];
const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test', '--config', 'e2e/playwright.config.ts'];

export const page: Part = {
  name: 'page',
  title: 'The page',
  async *run({ short }) {
    // The build's words go to standard error, which leaves standard output to the report.
    const build = spawnSync(process.execPath, BUILD, { stdio: ['ignore', process.stderr, 'inherit'] });
    if (build.status !== 0) throw new Error('the page could not be built');
    const { stdout } = spawnSync(process.execPath, [...PLAYWRIGHT, '--reporter=json', ...SPECS], {
      env: { ...process.env, SKYROLL_SOAK: short ? 'short' : 'full' },
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (stdout.trim() === '') throw new Error('Playwright could not start');
    yield* pageChecks(JSON.parse(stdout) as JSONReport);
  },
};

/** A test that was skipped has not passed. */
export function pageChecks({ suites, errors }: Pick<JSONReport, 'suites' | 'errors'>): Check[] {
  const checks = suites.flatMap(suiteChecks);
  return errors.length === 0 ? checks : [...checks, { name: 'Playwright', figures: {}, failures: errors.map(words) }];
}

function suiteChecks({ specs, suites = [] }: JSONReportSuite): Check[] {
  const own = specs.map(({ title, tests }) => {
    const results = tests.flatMap((test) => test.results);
    const seconds = Math.round(results.reduce((sum, { duration }) => sum + duration, 0) / 1000);
    const faults = results.flatMap(({ errors }) => errors.map(words));
    const missed = tests.filter(({ status }) => status !== 'expected').map(({ status }) => status);
    const notes = tests.flatMap(({ annotations }) => annotations).filter(({ type }) => type === GROWTH);
    const figures = { seconds, [GROWTH]: notes.map(({ description }) => description).join(', ') };
    return { name: title, figures, failures: faults.length > 0 ? faults : missed };
  });
  return [...own, ...suites.flatMap(suiteChecks)];
}

function words({ message = 'an error with no message' }: { message?: string }): string {
  return stripVTControlCharacters(message).replace(/\s+/g, ' ');
}
