/** The soak's two parts on readers. In full each reader has a process to itself, and in short they share one. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Check, Part } from '../part.js';
import type { Tally } from './campaign.js';
import { runCapped } from './capped-process.js';
import type { Outcome } from './capped-process.js';
import type { Cost } from './cost.js';
import type { Job } from './jobs.js';

const CASES = { full: 10_000, short: 80 };
const MAX_LISTED_FAILURES = 20;

async function* onEachReader<Result>(job: Job, together: boolean): AsyncIterable<Outcome<Result>> {
  if (together) return yield* await runCapped<Result>(job);
  for (const reader of await runCapped<null>({ kind: 'names' })) {
    yield* 'crash' in reader ? [reader] : await runCapped<Result>(job, [reader.name]);
  }
}

function checkOf<Result>(outcome: Outcome<Result>, judge: (result: Result) => Omit<Check, 'name'>): Check {
  const { name } = outcome;
  return 'crash' in outcome ? { name, figures: {}, failures: [outcome.crash] } : { name, ...judge(outcome.result) };
}

export const fuzz: Part = {
  name: 'fuzz',
  title: 'Mutated input for every reader',
  async *run({ seed, short }) {
    const cases = short ? CASES.short : CASES.full;
    for await (const outcome of onEachReader<Tally>({ kind: 'fuzz', seed, cases }, short)) {
      yield checkOf(outcome, ({ accepted, refused, used, slowestMs, peakMb, failures }) => ({
        figures: {
          Accepted: accepted,
          Refused: refused,
          'Put to use': used,
          'Slowest read (ms)': Math.round(slowestMs),
          'Peak (MB)': Math.round(peakMb),
        },
        failures: failures.slice(0, MAX_LISTED_FAILURES),
      }));
    }
  },
};

export const limits: Part = {
  name: 'limits',
  title: 'Ten times the usual input, and one byte too many',
  async *run({ short }) {
    const folder = mkdtempSync(join(tmpdir(), 'skyroll-limits-'));
    const size = { folder, times: short ? 0.1 : 10 };
    try {
      for (const outcome of await runCapped({ kind: 'write', ...size })) {
        if ('crash' in outcome) return yield { name: outcome.name, figures: {}, failures: [outcome.crash] };
      }
      for await (const outcome of onEachReader<Cost & { fault: string | null }>({ kind: 'measure', ...size }, short)) {
        yield checkOf(outcome, ({ bytes, readMs, readMb, useMs, peakMb, fault }) => ({
          figures: {
            'Size (kB)': Math.round(bytes / 1000),
            'Read (ms)': Math.round(readMs),
            'Read (MB)': Math.round(readMb),
            'First use (ms)': useMs === null ? '-' : Math.round(useMs),
            'Peak (MB)': Math.round(peakMb),
          },
          failures: fault ? [fault] : [],
        }));
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
