import { expect, test } from 'vitest';
import { ScoreQueue } from './score-queue.js';

const at = (...rates: number[]) => rates.map((rate) => ({ experiment: 'flight', rate, values: {} }));

function queue() {
  const [asked, failures]: [number[], unknown[]] = [[], []];
  const made = new ScoreQueue({
    score({ rate }) {
      asked.push(rate);
      return rate > 0 ? Promise.resolve({ rate } as never) : Promise.reject(new Error('no rate'));
    },
    changed() {},
    fail: (error) => failures.push(error),
  });
  return { made, asked, failures };
}

test('a new list drops the rest of the old one, and the answer that was on its way', async () => {
  const { made, asked } = queue();
  void made.run(at(30, 60));
  await made.run(at(90, 120));
  await made.run(at(90, 120));
  expect(asked).toEqual([30, 90, 120]);
  expect(made.results).toEqual([{ rate: 90 }, { rate: 120 }]);
});

test('a run that fails is reported, and the list goes on', async () => {
  const { made, failures } = queue();
  await made.run(at(0, 60));
  expect(made.results).toEqual([null, { rate: 60 }]);
  expect(failures).toHaveLength(1);
});
