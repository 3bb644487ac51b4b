import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const TRIES = 5;

/** Whether a collection frees the target. It waits first, as Babylon holds a new node until a timer has announced it. */
export async function isFreed(reference: WeakRef<object>): Promise<boolean> {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  for (let tries = 0; tries < TRIES && reference.deref(); tries++) {
    await setTimeout(2);
    collect();
  }
  return reference.deref() === undefined;
}
