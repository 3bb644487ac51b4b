import { expect, test } from 'vitest';
import { InputError } from '../core/input-error.js';
import type { RollJob, RollRun } from './roll-run.js';
import { WorkerPool } from './worker-pool.js';

const job = (seed: number): RollJob => ({ level: { seed }, pilot: 'none', solver: 'custom', traced: false });

test('a job that throws keeps its kind of error and spoils no other, and closing rejects what is left', async () => {
  const pool = new WorkerPool<RollJob, RollRun>('roll-worker', 1);
  const [bad, good] = await Promise.allSettled([pool.run(job(-1)), pool.run(job(8))]);
  expect(bad).toMatchObject({ reason: expect.any(InputError) });
  expect(good).toMatchObject({ value: { seed: 8 } });
  const unfinished = Promise.allSettled([pool.run(job(1)), pool.run(job(2))]);
  await pool.close();
  expect(await unfinished).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  await expect(pool.run(job(3))).rejects.toThrow('closed');
});

test('a thread that cannot start fails its jobs rather than leaving them to hang', async () => {
  const pool = new WorkerPool('absent-worker', 1);
  await expect(pool.map([1, 2])).rejects.toThrow('absent-worker');
  await pool.close();
});
