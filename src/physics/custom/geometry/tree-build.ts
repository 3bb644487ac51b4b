/** Builds a tree from the top down, parting the boxes' centres at the middle of their longest spread. */

/** A node is 32 bytes. Its first child follows it, and its second starts at the first one's `Next`. */
export const enum Node {
  Min = 0,
  Max = 3,
  /** Where the first node after this one's subtree starts. */
  Next = 6,
  /** A leaf's item; for a branch, -1 less the axis along which it was parted. */
  Item = 7,
  Size = 8,
}

/** Below this depth boxes are parted by number and not by place, which bounds the depth whatever they are. */
const MAX_SPATIAL_DEPTH = 40;
export const MAX_DEPTH = MAX_SPATIAL_DEPTH + 32;
/** Boxes that span this share of a group are large in it, and are set apart if they are fewer than one in `FEW`. */
const LARGE = 0.5;
const FEW = 8;

/** The leaves while they are sorted, each laid out as a node, and the order in which they stand so far. */
let boxes = new Float32Array(0);
let items = new Int32Array(0);
let order = new Int32Array(0);
/** Twice the least size of a large box, and twice the place of the cut. */
const limits = new Float64Array(2);

/** Rebuilds, in place, the nodes up to `end`. Fills in `parents` and `leaves`, and returns the new end. */
export function buildNodes(
  bounds: Float32Array,
  links: Int32Array,
  end: number,
  parents: Int32Array,
  leaves: Int32Array,
): number {
  if (items.length < end) {
    items = new Int32Array(2 * end);
    boxes = new Float32Array(items.buffer);
    order = new Int32Array((2 * end) / Node.Size);
  }
  let count = 0;
  for (let node = 0; node < end; node += Node.Size) {
    if (links[node + Node.Item] < 0) continue;
    for (let i = 0; i < Node.Size; i++) items[count * Node.Size + i] = links[node + i];
    order[count] = count * Node.Size;
    count++;
  }
  if (count === 0) return 0;
  buildSubtree(links, 0, 0, count, 0);

  const newEnd = (2 * count - 1) * Node.Size;
  parents[0] = -1;
  for (let node = newEnd - Node.Size; node >= 0; node -= Node.Size) {
    if (links[node + Node.Item] >= 0) {
      leaves[links[node + Node.Item]] = node;
    } else {
      joinChildren(bounds, links, node);
      parents[node / Node.Size + 1] = node;
      parents[links[node + Node.Size + Node.Next] / Node.Size] = node;
    }
  }
  return newEnd;
}

/** Fits a branch around its two children, and says whether that changed it. */
export function joinChildren(bounds: Float32Array, links: Int32Array, node: number): boolean {
  const first = node + Node.Size;
  const second = links[first + Node.Next];
  let changed = false;
  for (let low = Node.Min, high = Node.Max; low < Node.Max; low++, high++) {
    const min = bounds[first + low] < bounds[second + low] ? bounds[first + low] : bounds[second + low];
    const max = bounds[first + high] > bounds[second + high] ? bounds[first + high] : bounds[second + high];
    if (min !== bounds[node + low] || max !== bounds[node + high]) changed = true;
    bounds[node + low] = min;
    bounds[node + high] = max;
  }
  return changed;
}

function buildSubtree(links: Int32Array, node: number, from: number, to: number, depth: number): void {
  if (to - from === 1) {
    for (let i = 0; i < Node.Size; i++) links[node + i] = items[order[from] + i];
  } else {
    let middle = depth < MAX_SPATIAL_DEPTH ? partition(links, node, from, to) : from;
    if (middle === from || middle === to) {
      middle = (from + to) >> 1;
      links[node + Node.Item] = -1;
    }
    buildSubtree(links, node + Node.Size, from, middle, depth + 1);
    buildSubtree(links, node + 2 * (middle - from) * Node.Size, middle, to, depth + 1);
  }
  links[node + Node.Next] = node + (2 * (to - from) - 1) * Node.Size;
}

/** Centres are compared as min + max, which is twice the centre. Returns where the upper half starts. */
function partition(links: Int32Array, node: number, from: number, to: number): number {
  let axis = 0;
  let widest = -1;
  let cut = 0;
  for (let trial = 0; trial < 3; trial++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = from; i < to; i++) {
      const center = boxes[order[i] + trial] + boxes[order[i] + Node.Max + trial];
      if (center < low) low = center;
      if (center > high) high = center;
    }
    if (high - low > widest) {
      widest = high - low;
      axis = trial;
      cut = (low + high) / 2;
    }
  }
  links[node + Node.Item] = -1 - axis;
  limits[0] = LARGE * widest;
  limits[1] = cut;
  // A floor among small things would swell every branch that holds it, so it is set apart first.
  const large = to - from > FEW ? gatherLarge(from, to, axis) - from : 0;
  return large > 0 && large * FEW < to - from ? from + large : gatherLower(from, to, axis);
}

/** Each of these moves some boxes to the front, and returns where they end. */
function gatherLarge(from: number, to: number, axis: number): number {
  let end = from;
  for (let i = from; i < to; i++) {
    if (2 * (boxes[order[i] + Node.Max + axis] - boxes[order[i] + axis]) >= limits[0]) swap(i, end++);
  }
  return end;
}

function gatherLower(from: number, to: number, axis: number): number {
  let end = from;
  for (let i = from; i < to; i++) {
    if (boxes[order[i] + axis] + boxes[order[i] + Node.Max + axis] < limits[1]) swap(i, end++);
  }
  return end;
}

function swap(i: number, j: number): void {
  const box = order[i];
  order[i] = order[j];
  order[j] = box;
}
