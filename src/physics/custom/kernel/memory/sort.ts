import { List } from './list';

export interface Keyed {
  readonly key: u64;
}

/** Heapsort of a list's items from one on, after a pass that finds them in order as they mostly are. */
export function sortByKey<T extends Keyed>(list: List<T>, from: i32): void {
  let ordered = from + 1;
  while (ordered < list.length && list.at(ordered - 1).key < list.at(ordered).key) ordered++;
  if (ordered >= list.length) return;
  let count = list.length - from;
  for (let i = (count >> 1) - 1; i >= 0; i--) sink(list, from, i, count, list.at(from + i));
  while (--count > 0) {
    const last = list.at(from + count);
    list.put(from + count, list.at(from));
    sink(list, from, 0, count, last);
  }
}

function sink<T extends Keyed>(list: List<T>, from: i32, place: i32, count: i32, item: T): void {
  for (let child = 2 * place + 1; child < count; child = 2 * place + 1) {
    if (child + 1 < count && list.at(from + child + 1).key > list.at(from + child).key) child++;
    if (list.at(from + child).key <= item.key) break;
    list.put(from + place, list.at(from + child));
    place = child;
  }
  list.put(from + place, item);
}

/** Where an item with a key is, or belongs, in a list that is in order. */
export function placeOfKey<T extends Keyed>(list: List<T>, key: u64): i32 {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (list.at(middle).key < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
