/** Changes an FBX file's records before they are written, so that the offsets of a binary file stay right. */
import type { FbxRecord, FbxValue } from '../../../src/models/test-fbx.js';
import type { Random } from '../../../src/core/math/random.js';
import { repeats } from './byte-mutation.js';
import { listOf } from './target.js';
import { longWord, nudge, ODD_NUMBERS, ODD_WORDS } from './word-mutation.js';

function otherValue(value: FbxValue, random: Random): FbxValue {
  const odd = (): number => Number(random.pick(ODD_NUMBERS));
  const near = (): FbxValue => {
    if (typeof value === 'string') return value + longWord(random);
    if (typeof value === 'number') return nudge(value, random);
    return value.toSpliced(random.below(value.length), random.below(2), random.pick([odd(), random.below(9) - 4]));
  };
  return random.pick([near, near, odd, () => random.pick(ODD_WORDS), () => listOf(repeats(random, 20_000), odd)])();
}

export function mutateRecords(records: readonly FbxRecord[], random: Random): FbxRecord[] {
  const at = random.below(records.length);
  const record = records[at];
  const [name, values, children] = record;
  if (children?.length && random.next() < 0.85)
    return records.with(at, [name, values, mutateRecords(children, random)]);
  const which = random.below(values.length);
  const changed = (): FbxRecord[] => [
    [name, values.toSpliced(which, 1, otherValue(values[which] ?? 0, random)), children],
  ];
  const replacement = random.pick<() => FbxRecord[]>([
    changed,
    changed,
    changed,
    () => [[name, values.slice(0, which), children]],
    () => [[name, values]],
    () => [[random.pick(ODD_WORDS), values, children]],
    () => [[name, values, [record]]],
    () => [],
    () => listOf(repeats(random, 500), () => record),
  ])();
  return records.toSpliced(at, 1, ...replacement);
}
